// Everything that reaches the terminal goes through here, so that a note cannot move the cursor or set the title.
import { styleText } from "node:util";

const UNSAFE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Control characters made visible. Line breaks and tabs stay. */
export const safe = (text: string) =>
  text.replace(UNSAFE, (char) => (char === "\n" || char === "\t" ? char : "\ufffd"));

export type Style = "bold" | "dim" | "red" | "yellow" | "green" | "cyan";

/** Makes text safe, and colours it if the stream is a terminal and NO_COLOR is not set. */
export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  const isColour = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return isColour ? styleText(style, safe(text)) : safe(text);
}

/** A result, on stdout. */
export const print = (text: string, style?: Style) =>
  void process.stdout.write(`${style ? paint(style, text) : safe(text)}\n`);

/** A message, on stderr. */
export const tell = (text: string, style?: Style) =>
  void process.stderr.write(`${style ? paint(style, text, process.stderr) : safe(text)}\n`);

export function printJson(value: unknown): void {
  const escaped = (char: string) => (char === "\n" ? char : `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
  process.stdout.write(`${JSON.stringify(value, null, 2).replace(UNSAFE, escaped)}\n`);
}

/** A line on stderr that updates in place and goes when done. Silent when stderr is not a terminal. */
export function progress(label: string) {
  let shown = "";
  return (done: number, total: number) => {
    if (!process.stderr.isTTY) return;
    const share = done ? ` ${Math.floor((done / total) * 100)}%` : "…";
    const line = done < total ? safe(label) + share : "";
    if (line !== shown) process.stderr.write(`\r\x1b[K${line}`);
    shown = line;
  };
}

/** Shows that line for as long as the work takes. It begins at once, since work that never pauses lets no timer run. */
export async function withProgress<Result>(
  label: string,
  work: (report: ReturnType<typeof progress>) => Result,
): Promise<Awaited<Result>> {
  const report = progress(label);
  report(0, 1);
  try {
    return await work(report);
  } finally {
    report(1, 1);
  }
}
