/** Run by Node against a real server. It prints what the client gave it, as JSON. */

import { Client, YubaError } from "../../clients/typescript/src/index.ts";

const [url, key, task, workspace] = process.argv.slice(2);
const client = new Client({ url, key });
const conversation = await client.createConversation({ workspace });

if (task === "ask") {
  const { text, run } = await client.ask("Go", { conversationId: conversation.id, approve: () => true });
  const refusal = await new Client({ url, key: "wrong" })
    .run(run.id)
    .catch((error) => error instanceof YubaError && error.kind);
  const roles = (await client.messages(conversation.id)).map((message) => message.role);
  console.log(JSON.stringify({ text, roles, refusal, restored: (await client.undo(run.id)).restored }));
} else if (task === "attach") {
  const attachments = [new File(["豆腐,3"], "账目 #1.csv")];
  await client.ask("Sum", { conversationId: conversation.id, attachments });
  const [file] = (await client.messages(conversation.id))[0]?.attachments ?? [];
  console.log(JSON.stringify([file?.media.name, file && (await (await client.download(file)).text())]));
} else {
  for await (const { text, restarted } of client.follow(await client.send(conversation.id, "Go"))) {
    if (text || restarted) console.log(JSON.stringify({ text, restarted }));
  }
}
