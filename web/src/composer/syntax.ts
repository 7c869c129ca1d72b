/** Finds commands and `@` paths in what is typed. */

import type { Command } from "../api/types";

/** The rule of the server's own `parse`, by which `/etc/hosts` is a message. */
export const isCommand = (text: string) => /^\/[a-z][a-z-]*(\s|$)/i.test(text.trim());

export interface Suggestion {
  /** What replaces the word that is being typed. */
  text: string;
  label: string;
  arguments?: string;
  summary?: string;
}

export interface Word {
  kind: "command" | "option" | "path";
  start: number;
  query: string;
  /** The command that an option follows. */
  after?: string;
}

const LONGEST = 400;

/** The word that ends at the caret, if it can be completed. An `@` within a word, as in an address, is no path. */
export function wordAt(text: string, caret: number): Word | undefined {
  const before = text.slice(Math.max(0, caret - LONGEST), caret);
  const path = /(?<![\w@./-])@("[^"\n]*|[^\s"@]*)$/.exec(before)?.[1];
  if (path !== undefined) return { kind: "path", start: caret - path.length - 1, query: path.replace(/^"/, "") };
  const [, name, option] =
    (caret === text.length && caret < LONGEST && /^\/([a-z-]*)(?: ([a-z]*))?$/i.exec(text)) || [];
  if (name === undefined) return undefined;
  return option === undefined
    ? { kind: "command", start: 0, query: name.toLowerCase() }
    : { kind: "option", start: caret - option.length, query: option.toLowerCase(), after: name.toLowerCase() };
}

/** A folder is left open, so that completion goes on inside it. */
export function mention(path: string, open = path.endsWith("/")): string {
  const quote = /[\s@]/.test(path) ? '"' : "";
  return `@${quote}${path}${open ? "" : `${quote} `}`;
}

export function suggestCommands(commands: Command[], { kind, query, after }: Word): Suggestion[] {
  const isNamed = ({ name, aliases }: Command, given = query) => name === given || aliases.includes(given);
  if (kind === "option") {
    const options = commands.find((command) => isNamed(command, after))?.options ?? [];
    return options
      .filter((option) => option.startsWith(query))
      .map((option) => ({ text: `${option} `, label: option }));
  }
  return commands
    .filter(({ name, aliases }) => [name, ...aliases].some((each) => each.startsWith(query)))
    .sort((a, b) => Number(isNamed(b)) - Number(isNamed(a)))
    .map((command) => ({
      text: `/${isNamed(command) ? query : command.name} `,
      label: `/${command.name}`,
      arguments: command.arguments,
      summary: command.summary,
    }));
}
