import { knownFile } from "@/lib/audit/shared/known-file";
import { handOver, promptFor, type Question } from "@/lib/audit/verify/prompt";
import { filesOf } from "@/lib/memory/lookup";
import type { Model } from "@/lib/memory/model";
import { holdsSecret } from "./request";

/** Every file that the prompt would send Claude to. */
function filesNamed(model: Model, { subjects, folder }: Question) {
  const named = subjects.flatMap(({ file, findings }) => [file, ...findings.flatMap(({ other }) => other?.file ?? [])]);
  const inFolder = model.folders.filter(({ path }) => path === folder).flatMap(filesOf);
  return new Set([...named.flatMap((file) => knownFile(model, file) ?? []), ...inFolder]);
}

/** For the user to paste into a conversation, where we cannot deny a file and can only ask. */
export async function promptToCopy(model: Model, question: Question): Promise<string> {
  const withheld: string[] = [];
  for (const source of filesNamed(model, question)) {
    if (await holdsSecret(source)) withheld.push(source.file);
  }
  return `${promptFor(question, { withAdvice: true, withheld })}\n\n${handOver("npx memory-dashboard")}`;
}
