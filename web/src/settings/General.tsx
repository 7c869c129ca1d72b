import { useText } from "../i18n";
import { useSettingsText } from "../i18n/settings";
import { useSignInText } from "../i18n/signIn";
import SignOut from "../signin/SignOut";
import { Personal } from "./Personal";
import { Group, SettingRow } from "./Row";
import { Findable } from "./search";

export function General() {
  const t = useText();
  const s = useSettingsText();
  const w = useSignInText();
  return (
    <>
      <Personal />
      <Group title={s.newConversations}>
        <SettingRow name="auto_titles" />
        <SettingRow name="mode" options={Object.entries(t.mode.names)} />
        <SettingRow name="workspace" kind="text" empty={s.unset.ownFolder} />
      </Group>
      <Findable terms={[w.signOut]}>
        <div>
          <SignOut />
        </div>
      </Findable>{" "}
    </>
  );
}
