import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { modelsQuery } from "../api/queries";
import { useKeysText } from "../i18n/keys";
import { CopyButton } from "../ui/CopyButton";
import { Scrollable } from "../ui/Scrollable";
import { Section } from "../ui/Section";
import { Select } from "../ui/Select";
import { CLIENTS, type Client, snippet } from "./clients";

/** One client's set-up, at the address by which this browser reached the server. */
export function Snippet({ client, secret }: { client: Client; secret: string }) {
  const k = useKeysText();
  const models = useQuery(modelsQuery).data?.items ?? [];
  const model = (models.find(({ is_default }) => is_default) ?? models[0])?.reference ?? "MODEL";
  const text = snippet(client, location.origin, secret, model);
  return (
    <div className="flex items-start rounded-lg border bg-panel pr-0.5 *:last:mt-0.5">
      <Scrollable className="min-w-0 flex-1 p-3">
        <pre className="text-code">{text}</pre>
      </Scrollable>
      <CopyButton text={text} label={k.copySnippet} />
    </div>
  );
}

export function Snippets({ secret }: { secret: string }) {
  const k = useKeysText();
  const [client, setClient] = useState<Client>("openai");
  const options = Object.entries(CLIENTS) as [Client, string][];
  return (
    <>
      <Select aria-label={k.client} options={options} value={client} onChange={setClient} className="w-48" />
      <Snippet client={client} secret={secret} />
    </>
  );
}

const VIEWERS = { "Swagger UI": "/api/docs", ReDoc: "/api/redoc", "OpenAPI 3.1": "/api/openapi.json" };

export function Reference() {
  const k = useKeysText();
  return (
    <Section title={k.reference} lead={k.referenceLead}>
      <p className="flex flex-wrap gap-x-5 gap-y-1">
        {Object.entries(VIEWERS).map(([name, href]) => (
          <a key={name} href={href} target="_blank" rel="noreferrer" className="text-accent hover:underline">
            {name}
          </a>
        ))}
      </p>
    </Section>
  );
}
