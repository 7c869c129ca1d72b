/** Text inputs. Every one goes through here, so that no key meant for an input method acts on the page. */

import { type ComponentProps, type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { isComposing } from "./ime";

function guarded<T extends Element>(onKeyDown?: (event: KeyboardEvent<T>) => void) {
  return (event: KeyboardEvent<T>) => {
    if (!isComposing(event.nativeEvent)) return onKeyDown?.(event);
    event.stopPropagation();
    // Left alone, these would submit the form or close the dialog.
    if (!event.nativeEvent.isComposing && ["Enter", "Escape"].includes(event.key)) event.preventDefault();
  };
}

export function Input({ className = "", onKeyDown, ...props }: ComponentProps<"input">) {
  return (
    <input
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      {...props}
      onKeyDown={guarded(onKeyDown)}
      className={`h-9 w-full min-w-0 rounded-lg border border-edge bg-raised px-3 text-base text-ink -outline-offset-1 md:text-sm ${className}`}
    />
  );
}

export function TextArea({ onKeyDown, ...props }: ComponentProps<"textarea">) {
  return <textarea {...props} onKeyDown={guarded(onKeyDown)} />;
}

/** The text of a form's boxes, and the props that tie a box to its name. */
export function useFields<Name extends string>(initial: Record<Name, string>) {
  const [typed, setTyped] = useState(initial);
  const box = (name: Name) => ({
    value: typed[name],
    onChange: ({ target: { value } }: { target: { value: string } }) => setTyped((now) => ({ ...now, [name]: value })),
  });
  return [typed, box, () => setTyped(initial)] as const;
}

interface FieldProps extends ComponentProps<"input"> {
  label: string;
  hint?: ReactNode;
  /** What is wrong with the text. It takes the hint's place. */
  fault?: string | false;
}

export function Field({ label, hint: usual, fault, ...props }: FieldProps) {
  const id = useId();
  const hint = fault || usual;
  return (
    <div className="space-y-1.5">
      <label htmlFor={id} className="block font-medium">
        {label}
      </label>
      <Input
        id={id}
        aria-invalid={fault ? true : undefined}
        aria-describedby={hint ? `${id}-hint` : undefined}
        {...props}
      />
      {hint && (
        <p id={`${id}-hint`} className={`text-xs ${fault ? "text-danger" : "text-muted"}`}>
          {hint}
        </p>
      )}
    </div>
  );
}
