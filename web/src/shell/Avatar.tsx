import { User } from "lucide-react";
import { useProfile } from "../api/profile";
import { useMe } from "../api/queries";
import { useText } from "../i18n";

/** The user's picture, or else the first letter of their name. */
export function Portrait({ className = "size-6 text-xs" }: { className?: string }) {
  const { name, avatar } = useProfile();
  const shape = `shrink-0 rounded-full ${className}`;
  if (avatar) return <img src={avatar} alt="" className={`${shape} object-cover`} />;
  return (
    <span aria-hidden className={`${shape} grid place-items-center bg-accent font-medium text-on-accent uppercase`}>
      {[...name][0] ?? <User />}
    </span>
  );
}

/** The user's picture and name, to put in a link or a button. */
export function Avatar() {
  const t = useText();
  const { name } = useProfile();
  const { email } = useMe();
  return (
    <span className="flex min-w-0 items-center gap-2">
      <Portrait />
      <span className="truncate">{name || email || t.sidebar.profile}</span>
    </span>
  );
}
