import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { modelsQuery } from "../api/queries";
import { ModelList } from "../composer/ModelList";
import type { RivalProps } from "../composer/Rivals";
import { useBranchText } from "../i18n/branches";
import { Button } from "../ui/Button";
import { Problem } from "../ui/Problem";

const MOST = 7;

export default function RivalList({ rivals, onChange }: RivalProps) {
  const b = useBranchText();
  const { data, error, refetch } = useQuery(modelsQuery);
  const others = data?.items.map(({ reference }) => reference).filter((name) => !rivals.includes(name)) ?? [];
  return (
    <div className="space-y-1.5">
      <p className="px-2.5 pt-1.5 text-xs text-muted">{b.most(MOST)}</p>
      <div className="flex flex-wrap gap-1 px-1 empty:hidden">
        {rivals.map((name) => (
          <Button
            key={name}
            small
            aria-label={b.drop(name)}
            onClick={() => onChange(rivals.filter((each) => each !== name))}
          >
            {name}
            <X />
          </Button>
        ))}
      </div>
      {rivals.length < MOST && (
        <ModelList
          autoFocus={matchMedia("(pointer: fine)").matches}
          key={rivals.length}
          models={others}
          value=""
          onChoose={(name) => onChange([...new Set([...rivals, name])])}
        />
      )}
      <Problem error={error} onRetry={refetch} />
    </div>
  );
}
