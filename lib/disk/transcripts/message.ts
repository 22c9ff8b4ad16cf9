// The format is undocumented, so nothing about a line's shape is taken on trust.
import { parseJson } from "./lines";

export type Json = Record<string, unknown>;

export const asObject = (value: unknown): Json => (typeof value === "object" && value !== null ? (value as Json) : {});
export const asText = (value: unknown) => (typeof value === "string" ? value : undefined);
export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export interface Message {
  line: Json;
  at: number;
  blocks: Json[];
}

/** "other" is a sound line that is no message; "unknown" is a message without a usable time. */
export function readMessage(bytes: Buffer): Message | "other" | "unknown" | "broken" {
  const parsed = parseJson(bytes.toString().trim());
  if (parsed === undefined) return "broken";
  const line = asObject(parsed);
  if ((line.type !== "user" && line.type !== "assistant") || !line.message) return "other";
  const at = Date.parse(asText(line.timestamp) ?? "");
  if (!(at > 0 && at < Date.UTC(10_000, 0))) return "unknown";
  const { content } = asObject(line.message);
  const blocks = typeof content === "string" ? [{ type: "text", text: content }] : asList(content).map(asObject);
  return { line, at, blocks };
}
