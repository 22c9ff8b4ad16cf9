import { searchJson } from "@/lib/actions/public-json";
import { findSecrets, maskKnown } from "@/lib/audit/secrets/secrets";
import { knownFile } from "@/lib/audit/shared/known-file";
import type { Invocation } from "@/lib/cli/invocation";
import { print, printJson, tell } from "@/lib/cli/print/terminal";
import { Workspace } from "@/lib/disk/workspace";
import { findFolder } from "@/lib/memory/lookup";
import { withTilde } from "@/lib/memory/paths";
import { search } from "@/lib/memory/search/search";
import { plural } from "@/lib/memory/text/words";

export async function run({ env, flags, args }: Invocation): Promise<void> {
  const { model } = new Workspace(env);
  const query = args.join(" ");
  if (flags.json) return printJson(searchJson(model, query));
  const { hits } = search(model, query);
  for (const { title, folderId, file, line, excerpt } of hits) {
    // An excerpt can start or end inside a secret, so the whole file says what to hide.
    const secrets = await findSecrets(knownFile(model, file)?.text ?? excerpt);
    print(`${findFolder(model, folderId)?.name ?? "Instructions"} › ${maskKnown(title, secrets)}`, "bold");
    print(`  ${withTilde(file, model.home)}:${line}`, "dim");
    print(`  ${maskKnown(excerpt, secrets)}`);
  }
  tell(hits.length ? `${plural(hits.length, "file")} matched.` : `Nothing matches "${query}".`);
}
