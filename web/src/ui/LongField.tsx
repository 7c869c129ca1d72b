import { type ComponentProps, useId } from "react";
import { TextArea } from "./Input";

interface Props extends ComponentProps<"textarea"> {
  label: string;
  hint?: string;
}

/** A labelled box that grows with its text. */
export function LongField({ label, hint, className = "", ...props }: Props) {
  const id = useId();
  return (
    <div className="space-y-1.5">
      <label htmlFor={id} className="block font-medium wrap-anywhere">
        {label}
      </label>
      <TextArea
        id={id}
        aria-describedby={hint ? `${id}-hint` : undefined}
        {...props}
        className={`block field-sizing-content max-h-80 w-full rounded-lg border border-edge bg-raised px-3 py-2 text-base -outline-offset-1 md:text-sm ${className}`}
      />
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}
