import { useMutation } from "@tanstack/react-query";
import { LogOut } from "lucide-react";
import { useMe } from "../api/queries";
import { signOut } from "../api/session";
import { useSignInText } from "../i18n/signIn";
import { Button } from "../ui/Button";
import { Problem } from "../ui/Problem";

export default function SignOut() {
  const w = useSignInText();
  const leaving = useMutation({ mutationFn: signOut });
  if (useMe().auth_mode === "open") return null;
  return (
    <>
      <Button small icon={LogOut} busy={leaving.isPending} onClick={() => leaving.mutate()}>
        {w.signOut}
      </Button>
      <Problem error={leaving.error} />
    </>
  );
}
