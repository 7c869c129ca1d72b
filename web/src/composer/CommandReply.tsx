/** What a slash command answered. All of it is plain text. */

import { TriangleAlert, X } from "lucide-react";
import { useMemo } from "react";
import type { SlashReply } from "../api/types";
import { Diff, LONG_DIFF } from "../conversation/tools/Diff";
import { parseDiff } from "../conversation/tools/unified";
import { useText } from "../i18n";
import PromptPicker from "../prompts/PromptPicker";
import { IconButton } from "../ui/Button";
import { Options } from "../ui/Options";
import { Scrollable } from "../ui/Scrollable";
import { Verbatim } from "../ui/Verbatim";
import { draftIdOf } from "./slash";

interface Props {
  reply: SlashReply;
  onChoose: (line: string) => void;
  onClose: () => void;
}

export default function CommandReply({ reply, onChoose, onClose }: Props) {
  const t = useText();
  const { text, rows, verbatim, diff, choices, warning } = reply;
  const lines = useMemo(() => (diff ? parseDiff(diff) : null), [diff]);
  if (reply.prompt_id) return <PromptPicker draftId={draftIdOf(reply)} promptId={reply.prompt_id} onClose={onClose} />;
  return (
    <section
      aria-label={t.composer.reply}
      aria-live="polite"
      onKeyDown={(event) => event.key === "Escape" && onClose()}
      className={`relative overflow-hidden rounded-xl border bg-raised ${warning ? "border-warning/50" : ""}`}
    >
      <IconButton icon={X} label={t.common.close} onClick={onClose} className="absolute top-1 right-1 bg-raised" />
      <Scrollable className="max-h-[42dvh] divide-y">
        {text && (
          <p className="flex gap-2 py-2.5 pr-10 pl-3 wrap-anywhere whitespace-pre-wrap">
            {warning && <TriangleAlert className="mt-0.5 text-warning" />}
            {text}
          </p>
        )}
        {rows.length > 0 && (
          <div className="py-2 pr-7 pl-3 text-[0.8125rem]">
            <table>
              <tbody>
                {rows.map((row, index) => (
                  <tr key={index} className="align-top max-sm:flex max-sm:flex-wrap max-sm:py-1">
                    {row.map((cell, at) => (
                      <td
                        key={at}
                        className={`pr-4 sm:py-0.5 ${at ? "text-muted" : "font-medium"} ${cell.length > 24 ? "wrap-anywhere" : "whitespace-nowrap"}`}
                      >
                        <Verbatim text={cell} />
                      </td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
        )}
        {verbatim && (
          <pre className="bg-panel py-2.5 pr-10 pl-3 text-code wrap-anywhere whitespace-pre-wrap">
            <Verbatim text={verbatim} />
          </pre>
        )}
        {lines && <Diff lines={lines} fold={LONG_DIFF} />}
        {choices.length > 0 && (
          <Options
            label={t.composer.choices}
            options={choices.map(({ line, label, detail }) => ({ value: line, label, description: detail }))}
            value={choices.find(({ current }) => current)?.line}
            onChoose={onChoose}
            className="p-1.5 first:pr-10"
          />
        )}
      </Scrollable>
    </section>
  );
}
