import { useStatus } from "../api/queries";
import { useSettingsText } from "../i18n/settings";
import SignOut from "../signin/SignOut";
import { CopyButton } from "../ui/CopyButton";
import { Appearance } from "./Appearance";
import { useEditing } from "./Editor";
import { Group, Row } from "./Row";

export function General() {
  const s = useSettingsText();
  const { version } = useStatus();
  const file = useEditing().settings.config_file;
  const aboutFile = (
    <>
      <p className="font-medium">{s.configFile}</p>
      <p className="font-mono text-xs wrap-anywhere">{file}</p>
      <p className="text-xs text-muted">
        {s.configFileHint} {s.precedence}
      </p>
    </>
  );
  return (
    <>
      <Appearance />
      <Group title={s.server}>
        <Row about={aboutFile}>
          <CopyButton text={file} label={s.copyPath} />
        </Row>
        <Row about={<p className="font-medium">Yuba {version}</p>}>
          <SignOut />
        </Row>
      </Group>
    </>
  );
}
