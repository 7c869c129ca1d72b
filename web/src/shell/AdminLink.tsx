import type { ComponentProps } from "react";
import { useIsAdmin } from "../api/queries";
import { Link } from "./router";

/** A link that members do not see. */
export function AdminLink(props: ComponentProps<typeof Link>) {
  return useIsAdmin() ? <Link {...props} /> : null;
}
