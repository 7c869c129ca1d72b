import { useSettingsText } from "../i18n/settings";
import { useEditing } from "./Editor";
import { Group, SettingRow } from "./Row";

export function Network() {
  const s = useSettingsText();
  const { proxy_has_password } = useEditing().settings;
  return (
    <>
      <Group title={s.proxy}>
        <SettingRow
          name="proxy"
          kind="text"
          empty={s.unset.variables}
          note={proxy_has_password && ` ${s.passwordKept}`}
        />
        <SettingRow name="proxy_bypass" kind="text" empty={s.unset.variables} />
      </Group>
      <Group title={s.calls}>
        <SettingRow name="max_concurrency" empty={s.unset.noLimit} />
        <SettingRow name="connect_timeout" />
        <SettingRow name="idle_timeout" />
        <SettingRow name="progress_timeout" />
      </Group>
      <Group title={s.listening}>
        <SettingRow name="host" kind="text" />
        <SettingRow name="port" kind="text" />
      </Group>
    </>
  );
}
