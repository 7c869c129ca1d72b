/** What this server is, what it has cached, and its config file. */

import { useMutation, useQuery } from "@tanstack/react-query";
import { request } from "../api/client";
import { cachesQuery, refreshSettings, serverQuery } from "../api/settings";
import type { Schema } from "../api/types";
import { bytes } from "../i18n/figures";
import { useServerText } from "../i18n/server";
import { useSettingsText } from "../i18n/settings";
import { Button } from "../ui/Button";
import { Facts } from "../ui/Facts";
import { Problem } from "../ui/Problem";
import { toastError } from "../ui/Toasts";
import { RawFile } from "./RawFile";
import { Group, Line } from "./Row";
import { Findable } from "./search";

export function Server() {
  const s = useSettingsText();
  const w = useServerText();
  const about = useQuery(serverQuery);
  const caches = useQuery(cachesQuery);
  return (
    <>
      <Problem error={about.error ?? caches.error} onRetry={() => Promise.all([about.refetch(), caches.refetch()])} />
      <Group title={s.server}>
        <Findable terms={["version", ...Object.values(w.facts)]}>{about.data && <About {...about.data} />}</Findable>
      </Group>
      <Group title={w.caches} lead={w.cachesLead}>
        {caches.data?.items.map((cache) => (
          <Cache key={cache.name} {...cache} />
        ))}
      </Group>
      <Findable terms={["config.toml", s.configFile, w.raw]}>
        <RawFile />
      </Findable>
    </>
  );
}

function About({ version, python, system, home, database, database_bytes, extras }: Schema<"ServerInfo">) {
  const s = useSettingsText();
  const { facts } = useServerText();
  return (
    <div className="px-4 py-3">
      <Facts
        rows={[
          [facts.version, `Yuba ${version} · Python ${python}`],
          [facts.system, system],
          [facts.address, location.origin],
          [facts.home, home],
          [facts.database, database_bytes === null ? database : `${database} · ${bytes(database_bytes)}`],
          [facts.extras, extras.join(", ") || s.unset.none],
        ]}
      />
    </div>
  );
}

function Cache({ name, bytes: size }: Schema<"CacheInfo">) {
  const w = useServerText();
  const [title, hint] = w.cached[name];
  const clear = useMutation({
    mutationFn: () => request("DELETE", `/caches/${name}`),
    onSettled: refreshSettings,
    onError: toastError,
  });
  return (
    <Line name={title} hint={hint} terms={["caches", name, w.clear]}>
      <div className="flex items-center gap-3">
        <span className="text-muted tabular-nums">{size ? bytes(size) : w.empty}</span>
        <Button
          small
          aria-label={`${w.clear}: ${title}`}
          disabled={!size}
          busy={clear.isPending}
          onClick={() => clear.mutate()}
        >
          {w.clear}
        </Button>
      </div>
    </Line>
  );
}
