import { useStatus } from "../api/queries";
import { useText } from "../i18n";
import { useSettingsText } from "../i18n/settings";
import { Notice } from "../ui/Notice";
import { ServerWords } from "../ui/ServerWords";
import { Group, SettingRow } from "./Row";
import { Findable } from "./search";

export function Safety() {
  const t = useText();
  const s = useSettingsText();
  const { kind, cause, detail } = useStatus().sandbox;
  return (
    <>
      <Findable>
        <Notice
          tone={kind ? "success" : "warning"}
          title={kind ? t.sandbox.by(kind) : t.sandbox.causes[cause ?? "missing"]}
        >
          <p>{kind ? t.sandbox.meaning : t.mode.unconfined}</p>
          <ServerWords>{detail}</ServerWords>
        </Notice>
      </Findable>
      <Group title={s.commands}>
        <SettingRow name="sandbox" />
        <SettingRow name="sandbox_read" kind="lines" />
        <SettingRow name="allow_commands" kind="lines" />
        <SettingRow name="deny_commands" kind="lines" />
        <SettingRow name="pass_env" kind="lines" />
      </Group>
      <Group title={s.undo}>
        <SettingRow name="undo_cap_mb" />
        <SettingRow name="undo_file_mb" />
      </Group>
    </>
  );
}
