import type { LucideIcon } from "lucide-react";

/** Fills a place that has nothing to show, and says why. */
export function Empty({ icon: Icon, words: [title, hint] }: { icon: LucideIcon; words: [string, string] }) {
  return (
    <div className="space-y-1 px-6 py-16 text-center text-balance">
      <Icon className="mx-auto mb-3 size-7! text-muted" />
      <p className="font-medium">{title}</p>
      <p className="text-muted">{hint}</p>
    </div>
  );
}
