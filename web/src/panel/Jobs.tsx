/** The commands that go on in the background, with the end of their output. */

import { useMutation, useQuery } from "@tanstack/react-query";
import { Activity } from "lucide-react";
import { jobsQuery, refreshJobs } from "../api/queries";
import type { Job } from "../api/types";
import { workApi } from "../api/work";
import { useDesk } from "../conversation/desk";
import { useText } from "../i18n";
import { duration } from "../i18n/figures";
import { useWorkText } from "../i18n/work";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Problem } from "../ui/Problem";
import { Scrollable } from "../ui/Scrollable";
import { CARD } from "../ui/Section";
import { Loading } from "../ui/Spinner";
import { Verbatim } from "../ui/Verbatim";

export function Jobs() {
  const w = useWorkText();
  const { data, error, refetch } = useQuery(jobsQuery(useDesk().id));
  return (
    <div className="space-y-3 overflow-y-auto p-4">
      <Problem error={error} onRetry={refetch} />
      {!data && !error && <Loading />}
      {data?.items.length === 0 && <Empty icon={Activity} words={w.noJobs} />}
      {data?.items.map((job) => (
        <JobCard key={job.id} job={job} />
      ))}
    </div>
  );
}

function JobCard({ job }: { job: Job }) {
  const t = useText();
  const w = useWorkText();
  const { id } = useDesk();
  const stop = useMutation({ mutationFn: () => workApi.stopJob(id, job.id), onSettled: () => refreshJobs(id) });
  return (
    <>
      <section aria-label={job.id} className={`${CARD} divide-y overflow-hidden`}>
        <div className="flex items-center gap-3 px-3 py-2">
          <div className="min-w-0 flex-1">
            <p className="line-clamp-4 font-mono text-code wrap-anywhere">
              <Verbatim text={job.command} />
            </p>
            <p className="text-xs text-muted">
              <span className={job.running ? "text-accent" : ""}>
                {job.exit_status === null ? w.running : w.exited(job.exit_status)}
              </span>{" "}
              · {duration(job.age * 1000)} · {job.id}
            </p>
          </div>
          {job.running && (
            <Button small busy={stop.isPending} onClick={() => stop.mutate()}>
              {t.composer.stop}
            </Button>
          )}
        </div>
        <Scrollable className="flex max-h-72 flex-col-reverse bg-panel">
          <pre className={`px-3 py-2.5 text-code wrap-anywhere whitespace-pre-wrap ${job.output ? "" : "text-muted"}`}>
            {job.output || w.noOutput}
          </pre>
        </Scrollable>
      </section>
      <Problem error={stop.error} />
    </>
  );
}
