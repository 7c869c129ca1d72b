import { useText } from "../i18n";

const WORDS = "max-h-32 overflow-y-auto font-mono text-xs whitespace-pre-wrap wrap-anywhere";
const TRANSLATED = /^[^"“'`]*[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}].*。$/su;

/** What the server or a provider said. That is English, so in another language it is folded away. */
export function ServerWords({ children: text }: { children?: string | null }) {
  const t = useText();
  if (!text) return null;
  // A slash command's errors come in the user's language.
  if (TRANSLATED.test(text)) return <p className="whitespace-pre-wrap wrap-anywhere">{text}</p>;
  const words = (
    <p lang="en" tabIndex={text.length > 200 ? 0 : undefined} className={WORDS}>
      {text}
    </p>
  );
  if (t.language === "en") return words;
  return (
    <details className="text-xs">
      <summary className="w-fit cursor-pointer py-1">{t.common.details}</summary>
      {words}
    </details>
  );
}
