import { History } from "lucide-react";
import { useText } from "../i18n";
import { IconButton } from "../ui/Button";
import { type RewindPoint, useDesk } from "./desk";

export function RewindButton({ className, ...point }: RewindPoint & { className?: string }) {
  const { rewindFrom } = useDesk();
  return (
    <IconButton
      icon={History}
      label={useText().history.from}
      aria-haspopup="dialog"
      onClick={() => rewindFrom(point)}
      className={className}
    />
  );
}
