// The demo's notes as data, and the text that the client would write for them.

const DAY_MS = 86_400_000;

export const daysAgo = (days: number) => new Date(Math.floor(Date.now() / 1000) * 1000 - days * DAY_MS);
export const dayOf = (days: number) => daysAgo(days).toISOString().slice(0, 10);

export interface DemoNote {
  type: "user" | "feedback" | "project" | "reference";
  name: string;
  /** Its age. */
  days: number;
  description: string;
  body: string;
  /** Today's nested frontmatter, unless given. */
  shape?: "flat" | "none";
}

/** A memory folder: its notes, and its index unless it has none. */
export interface DemoFolder {
  notes: DemoNote[];
  index?: string;
}

const noteOf =
  (type: DemoNote["type"]) =>
  (name: string, days: number, description: string, body: string): DemoNote => ({
    type,
    name,
    days,
    description,
    body,
  });

export const user = noteOf("user");
export const feedback = noteOf("feedback");
export const project = noteOf("project");
export const reference = noteOf("reference");

export const flat = (note: DemoNote): DemoNote => ({ ...note, shape: "flat" });
export const bare = (note: DemoNote): DemoNote => ({ ...note, shape: "none" });

export const rule = (text: string, why: string, how: string) => `${text}\n\n**Why:** ${why}\n**How to apply:** ${how}`;

export function textOf({ type, name, days, description, body, shape }: DemoNote): string {
  if (shape === "none") return `${body}\n`;
  const rest =
    shape === "flat"
      ? `type: ${type}`
      : `metadata:\n  node_type: memory\n  type: ${type}\n  modified: ${daysAgo(days).toISOString()}`;
  return `---\nname: ${name}\ndescription: ${description}\n${rest}\n---\n\n${body}\n`;
}

function entryOf({ name, description }: DemoNote): string {
  const title = name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");
  return `- [${title}](${name}.md) — ${description}\n`;
}

export const entriesOf = (notes: DemoNote[]) => notes.map(entryOf).join("");

/** A folder whose index is a plain list of all its notes. */
export const indexed = (...notes: DemoNote[]): DemoFolder => ({ notes, index: entriesOf(notes) });
