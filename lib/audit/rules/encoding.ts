import { basename } from "node:path";
import type { Fix } from "@/lib/audit/finding";
import type { Report, Rule } from "@/lib/audit/rule";
import { UserError } from "@/lib/memory/errors";
import { filesOf } from "@/lib/memory/lookup";
import type { TextFile } from "@/lib/memory/model";
import { decode } from "@/lib/memory/text/text";
import { plural } from "@/lib/memory/text/words";

function convert(file: string, kind: Fix["kind"]): Fix {
  return {
    kind,
    label: "Convert to UTF-8",
    apply(plan) {
      const content = plan.content(file);
      const decoded = content && decode(content.bytes);
      if (!content || !decoded || (kind === "repair" && !decoded.lossless)) {
        throw new UserError("unreadable", `${file} is damaged, so converting it could lose text.`);
      }
      plan.put(file, { bytes: new TextEncoder().encode(decoded.text), mtimeMs: content.mtimeMs, mode: content.mode });
      return `Convert ${basename(file)} to UTF-8`;
    },
  };
}

function check({ file, encoding }: TextFile): Report[] {
  if (encoding === "utf-8") return [];
  if (encoding !== "windows-1252") {
    return [
      { file, message: "Saved as UTF-16, so all of it reaches Claude garbled.", fixes: [convert(file, "repair")] },
    ];
  }
  // The encoding is a guess, so the user looks at the result first.
  const message = "Not saved as UTF-8 (probably Windows-1252), so its accents reach Claude garbled.";
  return [{ file, message, severity: "warning", fixes: [convert(file, "choice")] }];
}

export const encoding: Rule = {
  id: "encoding",
  severity: "error",
  heading: (count) => `${plural(count, "file reaches", "files reach")} Claude garbled`,
  why: "Claude Code reads every file as UTF-8.",
  folder: (folder) => filesOf(folder).flatMap(check),
  instructions: check,
};
