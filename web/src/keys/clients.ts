/** How each client is pointed at a server. */

export const CLIENTS = {
  openai: "OpenAI SDK",
  anthropic: "Anthropic SDK",
  claude: "Claude Code",
  codex: "Codex",
  curl: "curl",
};
export type Client = keyof typeof CLIENTS;

const quoted = JSON.stringify;
const forShell = (text: string) => (/^[\w@:./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

export function snippet(client: Client, site: string, key: string, model: string): string {
  const hello = '[{"role": "user", "content": "Hello"}]';
  return {
    openai: `from openai import OpenAI

client = OpenAI(
    base_url="${site}/v1",
    api_key="${key}",
)
reply = client.chat.completions.create(
    model=${quoted(model)},
    messages=${hello},
)
print(reply.choices[0].message.content)`,
    anthropic: `from anthropic import Anthropic

client = Anthropic(
    base_url="${site}",
    api_key="${key}",
)
reply = client.messages.create(
    model=${quoted(model)},
    max_tokens=1024,
    messages=${hello},
)
print(reply.content[-1].text)`,
    claude: `export ANTHROPIC_BASE_URL=${forShell(site)}
export ANTHROPIC_API_KEY=${key}
export ANTHROPIC_DEFAULT_HAIKU_MODEL=${forShell(model)}
claude --model ${forShell(model)}`,
    codex: `# In ~/.codex/config.toml. Then run:
# YUBA_API_KEY=${key} codex
model = ${quoted(model)}
model_provider = "yuba"

[model_providers.yuba]
name = "Yuba"
base_url = "${site}/v1"
env_key = "YUBA_API_KEY"
wire_api = "responses"`,
    curl: `curl ${forShell(`${site}/v1/chat/completions`)} \\
  -H "Authorization: Bearer ${key}" \\
  -H "Content-Type: application/json" \\
  -d ${forShell(`{"model": ${quoted(model)}, "messages": ${hello}}`)}`,
  }[client];
}
