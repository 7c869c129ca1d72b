/** Below the composer: what waits or goes on that the messages do not show. */

import { useQuery } from "@tanstack/react-query";
import { Activity, FileLock } from "lucide-react";
import { jobsQuery, projectQuery } from "../api/queries";
import { useText } from "../i18n";
import { Button } from "../ui/Button";
import { useDesk } from "./desk";

export function Signs() {
  const t = useText();
  const { id, open } = useDesk();
  const running = useQuery(jobsQuery(id)).data?.items.filter((job) => job.running).length ?? 0;
  const settings = useQuery(projectQuery(id)).data?.settings;
  return (
    <>
      {running > 0 && (
        <Button
          small
          variant="quiet"
          icon={Activity}
          onClick={() => open({ tab: "jobs" })}
          className="text-xs! text-accent!"
        >
          {t.panel.jobs(running)}
        </Button>
      )}
      {settings && !settings.trusted && (
        <Button
          small
          variant="quiet"
          icon={FileLock}
          title={t.panel.untrustedHint}
          onClick={() => open({ tab: "project" })}
          className="text-xs! text-warning!"
        >
          {t.panel.untrusted}
        </Button>
      )}
    </>
  );
}
