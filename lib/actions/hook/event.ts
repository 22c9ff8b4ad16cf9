import { resolve } from "node:path";
import { type Environment, expandHome } from "@/lib/disk/environment";

type Json = Record<string, unknown>;

/** What Claude Code tells a hook. Nothing about its shape is taken on trust. */
export interface HookEvent {
  name: string;
  conversation: string;
  cwd: string;
  /** Where the conversation began, which decides its memory. `cwd` follows every `cd`. */
  startDir: string;
  /** Why a conversation starts: "startup", "resume", "clear" or "compact". */
  source: string;
  /** The turn has already been made longer by a hook. */
  isProlonged: boolean;
  /** Of a Write or an Edit: the file, absolute. */
  file: string | null;
  /** Of a Write: the whole text. */
  content: string | null;
  edits: { from: string; to: string; all: boolean }[];
  command: string | null;
  /** After a write: the text before it. Null for a new file, and undefined when Claude Code does not say. */
  original: string | null | undefined;
}

export interface HookAnswer {
  /** Refuses the tool call, and tells Claude why. */
  refusal?: string;
  forClaude?: string;
  forUser?: string;
}

const asObject = (value: unknown): Json => (typeof value === "object" && value !== null ? (value as Json) : {});
const asText = (value: unknown) => (typeof value === "string" ? value : null);

export function readEvent(json: string, { home, variables }: Environment): HookEvent {
  const event = asObject(JSON.parse(json.replace(/^\ufeff/, "")));
  const input = asObject(event.tool_input);
  const response = asObject(event.tool_response);
  const tool = asText(event.tool_name) ?? "";
  const cwd = resolve(asText(event.cwd) ?? "");
  const file = /^(?:Write|Edit|MultiEdit)$/.test(tool) ? asText(input.file_path) : null;
  const isNew = response.type === "create" || (response.originalFile === null && tool === "Write" && !response.type);
  return {
    name: asText(event.hook_event_name) ?? "",
    conversation: asText(event.session_id) ?? "",
    cwd,
    startDir: variables.CLAUDE_PROJECT_DIR ? resolve(variables.CLAUDE_PROJECT_DIR) : cwd,
    source: asText(event.source) ?? "startup",
    isProlonged: event.stop_hook_active === true,
    file: file ? resolve(cwd, expandHome(file, home)) : null,
    content: asText(input.content),
    edits: (Array.isArray(input.edits) ? input.edits.map(asObject) : [input]).flatMap((edit) => {
      const to = asText(edit.new_string);
      return to === null ? [] : { from: asText(edit.old_string) ?? "", to, all: edit.replace_all === true };
    }),
    command: /^(?:Bash|PowerShell)$/.test(tool) ? asText(input.command) : null,
    original: isNew ? null : (asText(response.originalFile) ?? undefined),
  };
}
