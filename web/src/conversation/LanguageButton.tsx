import { Languages } from "lucide-react";
import { useLibraryText } from "../i18n/library";
import { IconButton } from "../ui/Button";

interface Props {
  inEnglish: boolean;
  onChange: (inEnglish: boolean) => void;
}

/** Switches a translated message between the user's language and what the model read or wrote. */
export function LanguageButton({ inEnglish, onChange }: Props) {
  const w = useLibraryText();
  return (
    <IconButton
      icon={Languages}
      label={inEnglish ? w.showOwn : w.showEnglish}
      onClick={() => onChange(!inEnglish)}
      className={inEnglish ? "text-accent!" : ""}
    />
  );
}
