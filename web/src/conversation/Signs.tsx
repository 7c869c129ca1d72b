/** Above the composer: what is in force or going on that the messages do not show. */

import { useQuery } from "@tanstack/react-query";
import { Activity, FileLock } from "lucide-react";
import { jobsQuery, projectQuery } from "../api/queries";
import { Sign } from "../composer/Ways";
import { useText } from "../i18n";
import { useDesk } from "./desk";

export function Signs() {
  const t = useText();
  const { id, open } = useDesk();
  const running = useQuery(jobsQuery(id)).data?.items.filter((job) => job.running).length ?? 0;
  const settings = useQuery(projectQuery(id)).data?.settings;
  return (
    <>
      {settings && !settings.trusted && (
        <Sign icon={FileLock} text={t.panel.untrusted} action={[t.panel.review, () => open({ tab: "project" })]} />
      )}
      {running > 0 && (
        <Sign
          icon={Activity}
          text={t.panel.jobsRunning(running)}
          action={[t.panel.show, () => open({ tab: "jobs" })]}
        />
      )}
    </>
  );
}
