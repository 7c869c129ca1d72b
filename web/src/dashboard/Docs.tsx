import { useText } from "../i18n";
import { useDashboardText } from "../i18n/dashboard";
import { CLIENTS, type Client } from "../keys/clients";
import { Reference, Snippet } from "../keys/Snippets";
import { Copyable } from "../ui/Secret";
import { Section } from "../ui/Section";

export function Docs() {
  const t = useText();
  const d = useDashboardText();
  const addresses = { [d.baseUrls.openai]: `${location.origin}/v1`, [d.baseUrls.anthropic]: location.origin };
  return (
    <>
      <Section title={d.connect} lead={d.connectLead}>
        <div className="grid gap-3 sm:grid-cols-2">
          {Object.entries(addresses).map(([name, url]) => (
            <div key={name} className="space-y-1">
              <p className="text-xs text-muted">{name}</p>
              <Copyable text={url} label={`${t.common.copy}: ${name}`} />
            </div>
          ))}
        </div>
      </Section>
      {Object.entries(CLIENTS).map(([client, name]) => (
        <Section key={client} title={name}>
          <Snippet client={client as Client} secret="YOUR_KEY" />
        </Section>
      ))}
      <Reference />
    </>
  );
}
