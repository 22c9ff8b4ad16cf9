import type { Report, Rule } from "@/lib/audit/rule";
import { mayHoldSecret, secretsOf } from "@/lib/audit/secrets/secrets";
import { redact } from "@/lib/changes/notes/redact";
import { filesOf } from "@/lib/memory/lookup";
import type { TextFile } from "@/lib/memory/model";
import { lineAt } from "@/lib/memory/text/text";
import { plural } from "@/lib/memory/text/words";
import { memoize } from "@/lib/memory/util/memoize";

const MOST_PER_FILE = 100;
const isSuspect = memoize((file: TextFile) => mayHoldSecret(file.text));

async function check(source: TextFile): Promise<Report[]> {
  const { file, text } = source;
  return (await secretsOf(source)).slice(0, MOST_PER_FILE).map(({ kind, value, trace, start }) => ({
    file,
    line: lineAt(text, start),
    message: `Holds ${/^(?:[aeiou]|npm)/i.test(kind) ? "an" : "a"} ${kind}.`,
    fixes: [{ kind: "choice", label: "Redact", purges: trace, apply: (plan) => redact(plan, file, { value, trace }) }],
  }));
}

export const secret: Rule = {
  id: "secret",
  severity: "error",
  inReview: "doubt",
  heading: (count) => `${plural(count, "secret is", "secrets are")} written down`,
  why: "Claude sends it to the model each time it reads the file, and may repeat it in code or a commit.",
  folder: async (folder) => (await Promise.all(filesOf(folder).filter(isSuspect).map(check))).flat(),
  instructions: check,
};
