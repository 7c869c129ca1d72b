import { useAdminText } from "../i18n/admin";
import { navigate } from "../shell/router";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";

/** Something that does not work until a setting under Access is changed. */
export function AccessNotice({ title }: { title: string }) {
  const a = useAdminText();
  const open = (
    <Button small onClick={() => navigate("/settings/access")}>
      {a.openAccess}
    </Button>
  );
  return <Notice title={title} actions={open} />;
}
