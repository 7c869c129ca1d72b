interface Props<T extends string> {
  legend: string;
  options: [value: T, name: string, meaning: string][];
  chosen: T[];
  onChange: (chosen: T[]) => void;
}

/** Several choices, each explained, of which any can be ticked. */
export function Checks<T extends string>({ legend, options, chosen, onChange }: Props<T>) {
  return (
    <fieldset className="space-y-2">
      <legend className="font-medium">{legend}</legend>
      {options.map(([value, name, meaning]) => (
        <label key={value} className="flex gap-2.5">
          <input
            type="checkbox"
            checked={chosen.includes(value)}
            onChange={({ target }) =>
              onChange(target.checked ? [...chosen, value] : chosen.filter((each) => each !== value))
            }
            className="mt-0.5 size-4 shrink-0 accent-accent"
          />
          <span>
            {name} <span className="block text-xs text-muted">{meaning}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
