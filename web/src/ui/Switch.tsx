interface Props {
  id?: string;
  label: string;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
}

export function Switch({ id, label, checked, disabled, onChange }: Props) {
  return (
    <button
      id={id}
      type="button"
      role="switch"
      aria-label={label}
      aria-checked={checked}
      disabled={disabled}
      onClick={() => onChange(!checked)}
      className="group h-6 w-10 shrink-0 rounded-full bg-edge p-0.5 transition-colors disabled:opacity-45 aria-checked:bg-accent"
    >
      <span className="block size-5 rounded-full bg-raised shadow-soft transition-transform group-aria-checked:translate-x-4" />
    </button>
  );
}
