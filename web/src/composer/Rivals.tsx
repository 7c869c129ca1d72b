/** The other models that a message is also sent to. */

import { Columns2 } from "lucide-react";
import { useLibraryText } from "../i18n/library";
import { onDemand } from "../ui/OnDemand";
import { Popover } from "../ui/Popover";
import type { ModelChoices } from "./ModelPicker";

const RivalList = onDemand(() => import("../branches/RivalList"));

export interface RivalProps {
  rivals: string[];
  onChange: (rivals: string[]) => void;
}

/** A vendor's search is its own model's, so the others go without. */
export const waysOf = ({ model, thinking, search }: ModelChoices, rivals: string[]) => [
  { model, thinking, search },
  ...rivals.map((name) => ({ model: name, thinking, search: false })),
];

export function RivalPicker(props: RivalProps) {
  const w = useLibraryText();
  const { length } = props.rivals;
  const face = length ? `${w.compare} +${length}` : w.compare;
  return (
    <Popover
      icon={Columns2}
      label={w.compareWith}
      value={face}
      className={`shrink-0 text-xs! ${length ? "text-accent!" : ""}`}
    >
      {() => <RivalList {...props} />}
    </Popover>
  );
}
