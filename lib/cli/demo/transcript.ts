import { createHash } from "node:crypto";
import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { structuredPatch } from "diff";

const STEP_MS = 1000;

function uuidFrom(seed: string): string {
  const hex = createHash("sha256").update(seed).digest("hex");
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
}

const hunksOf = (before: string, after: string) => structuredPatch("", "", before, after, "", "", { context: 3 }).hunks;

interface Start {
  cwd: string;
  /** When it starts. Each line comes a second after the one before. */
  at: Date | number;
  /** Left out, it follows from `cwd` and `at`. */
  id?: string;
  /** Makes this a sub-agent's transcript within the conversation `id`. The client keeps no result details in those. */
  agentId?: string;
}

/** Builds a transcript in the client's shape, for the demo, the benchmark and tests. It writes no note. */
export class Transcript {
  readonly id: string;
  /** The time of the latest line. */
  now: number;
  private readonly lines: string[] = [];
  private parentUuid: string | null = null;

  constructor(private readonly start: Start) {
    this.now = Number(start.at) - STEP_MS;
    this.id = start.id ?? uuidFrom(`${start.cwd} ${this.now}`);
  }

  /** A message from the user. */
  says = (text: string) => this.message("user", text);

  answers = (text: string) => this.message("assistant", [{ type: "text", text }]);

  read(file: string, content = ""): this {
    const lines = content.split("\n");
    const numbered = lines.map((line, i) => `${i + 1}\t${line}`).join("\n");
    const details = { filePath: file, content, numLines: lines.length, startLine: 1, totalLines: lines.length };
    return this.call("Read", { file_path: file }, { content: numbered }, { type: "text", file: details });
  }

  /** `original` is the text that was there; null creates the file. */
  write(file: string, content: string, original: string | null = null): this {
    const isNew = original === null;
    const said = isNew ? `File created successfully at: ${file}` : `The file ${file} has been updated successfully.`;
    const details = {
      ...{ type: isNew ? "create" : "update", filePath: file, content },
      ...{ structuredPatch: isNew ? [] : hunksOf(original, content), originalFile: original, userModified: false },
    };
    return this.call("Write", { file_path: file, content }, { content: said }, details);
  }

  /** Like the client, this leaves a long `original` out of the transcript. */
  edit(file: string, original: string, oldString: string, newString: string): this {
    const edited = original.replace(oldString, () => newString);
    const input = { replace_all: false, file_path: file, old_string: oldString, new_string: newString };
    const details = {
      ...{ filePath: file, oldString, newString, originalFile: original.length > 10_000 ? null : original },
      ...{ structuredPatch: hunksOf(original, edited), userModified: false, replaceAll: false },
    };
    return this.call("Edit", input, { content: `The file ${file} has been updated successfully.` }, details);
  }

  fails(name: "Read" | "Write" | "Edit", file: string, error = "File does not exist."): this {
    const result = { content: `<tool_use_error>${error}</tool_use_error>`, is_error: true };
    return this.call(name, { file_path: file }, result, `Error: ${error}`);
  }

  get text(): string {
    return this.lines.map((line) => `${line}\n`).join("");
  }

  /** Writes it where the client would, under `<config>/projects/<slug>`, and returns the file. */
  save(slugDir: string): string {
    const { agentId } = this.start;
    const file = join(slugDir, agentId ? `${this.id}/subagents/agent-${agentId}.jsonl` : `${this.id}.jsonl`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, this.text);
    utimesSync(file, new Date(this.now), new Date(this.now));
    return file;
  }

  private call(name: string, input: object, result: object, details: unknown): this {
    const id = `toolu_${this.lines.length}`;
    this.message("assistant", [{ type: "tool_use", id, name, input }]);
    const toolUseResult = this.start.agentId ? undefined : details;
    return this.message("user", [{ tool_use_id: id, type: "tool_result", ...result }], { toolUseResult });
  }

  private message(role: "user" | "assistant", content: unknown, more: object = {}): this {
    const { cwd, agentId } = this.start;
    const uuid = uuidFrom(`${this.id} ${agentId} ${this.lines.length}`);
    this.now += STEP_MS;
    const line = {
      ...{ parentUuid: this.parentUuid, isSidechain: Boolean(agentId), agentId, type: role },
      ...{ message: { role, content }, uuid, timestamp: new Date(this.now).toISOString(), ...more },
      ...{ userType: "external", cwd, sessionId: this.id },
    };
    this.lines.push(JSON.stringify(line));
    this.parentUuid = uuid;
    return this;
  }
}
