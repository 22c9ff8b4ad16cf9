import { idOf } from "@/lib/disk/files/look";
import { toLf } from "@/lib/memory/text/text";
import { asList, asObject, asText, type Json, type Message } from "./message";
import { type Outcome, outcomeOfEdit, outcomeOfWrite, wholeTextRead } from "./outcome";

/** One finished call on a memory file. This, and no text, is what we keep of a transcript. */
export interface Touch {
  /** The same in every copy of the line, as in a resumed or forked conversation. */
  id: string;
  /** As the transcript names it. */
  file: string;
  kind: "read" | "create" | "change" | "failed-change" | "failed-read";
  at: number;
}

export interface Written extends Touch, Outcome {
  calledAt: number;
  conversation: string;
}

interface OpenCall {
  name: string;
  file: string;
  input: Json;
  at: number;
  /** Of its line. */
  offset: number;
}

const TOOLS = ["Read", "Write", "Edit", "MultiEdit"];
/** An interrupted call is never answered. */
const OPEN_CALLS_KEPT = 100;

/** A read that the user refused or interrupted says nothing of the file. */
const FAULT_OF_FILE = /does not exist|exceeds maximum|\bE(?:NOENT|ACCES|ISDIR)\b/;

const textOfResult = ({ content }: Json) => asText(content) ?? asText(asObject(asList(content)[0]).text) ?? "";

/** Pairs each call on a memory file with its result, which comes on a later line. */
export class Calls {
  readonly open = new Map<string, OpenCall>();
  readonly touches: Touch[] = [];
  readonly written: Written[] = [];
  /** Calls on a memory file by a tool that we do not know. */
  unknown = 0;
  private readonly lastText = new Map<string, string | undefined>();

  constructor(
    private readonly conversation: string,
    private readonly isMemory: (file: string) => boolean,
  ) {}

  take(message: Message, offset: number): void {
    const results = message.blocks.filter(({ type }) => type === "tool_result");
    for (const block of message.blocks) if (block.type === "tool_use") this.begin(block, message.at, offset);
    for (const block of results) this.finish(block, message, results.length === 1 ? message.line.toolUseResult : null);
  }

  private begin(block: Json, at: number, offset: number): void {
    const input = asObject(block.input);
    const [id, name = "", file] = [block.id, block.name, input.file_path].map(asText);
    if (!file || !this.isMemory(file)) return;
    if (id && TOOLS.includes(name)) this.open.set(id, { name, file, input, at, offset });
    else this.unknown++;
    const [oldest = ""] = this.open.keys();
    if (this.open.size > OPEN_CALLS_KEPT) this.open.delete(oldest);
  }

  private finish(block: Json, { line, at }: Message, result: unknown): void {
    const callId = asText(block.tool_use_id) ?? "";
    const call = this.open.get(callId);
    if (!call) return;
    this.open.delete(callId);
    const { name, file, input } = call;
    const id = idOf(`${asText(line.uuid) ?? this.conversation} ${callId} ${at} ${file}`);
    if (block.is_error || typeof result === "string") {
      if (name !== "Read") this.touches.push({ id, file, kind: "failed-change", at });
      else if (FAULT_OF_FILE.test(textOfResult(block))) this.touches.push({ id, file, kind: "failed-read", at });
      return;
    }
    const details = asObject(result);
    if (name === "Read") {
      this.touches.push({ id, file, kind: "read", at });
      this.lastText.set(file, wholeTextRead(details));
      return;
    }
    const known = this.lastText.get(file);
    const outcome =
      name === "Write"
        ? outcomeOfWrite(input, details, textOfResult(block), known)
        : outcomeOfEdit(input, details, known);
    const touch: Touch = { id, file, kind: outcome.before === null ? "create" : "change", at };
    this.lastText.set(file, outcome.after && toLf(outcome.after));
    this.touches.push(touch);
    const conversation = asText(line.sessionId) ?? this.conversation;
    this.written.push({ ...touch, ...outcome, calledAt: call.at, conversation });
  }
}
