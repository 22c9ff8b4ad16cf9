import { folderHref, instructionHref, noteHref } from "@/components/data/address";
import { type Memory, useMemory, useReadOnly } from "@/components/data/memory";
import { folderLabel } from "@/components/data/places";
import { useCall } from "@/components/data/use-call";
import { AppLink } from "@/components/ui/app-link";
import { Age } from "@/components/ui/format";
import { Notice } from "@/components/ui/states";
import { draftKey, type EditTarget } from "@/lib/memory/draft";
import { INDEX_NAME } from "@/lib/memory/model";
import { withTilde } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/words";

/** Null until the server has answered. */
export function useWaitingDrafts() {
  const { data, isLoading } = useCall("drafts", useReadOnly() ? null : {});
  return isLoading ? null : (data ?? []);
}

function editorLink(memory: Memory, target: EditTarget) {
  if (target.kind === "instruction") {
    return { href: instructionHref(target.file, { edit: 1 }), children: withTilde(target.file, memory.about.home) };
  }
  const folder = memory.folders.get(target.folderId);
  const place = folder ? ` in ${folderLabel(memory, folder)}` : "";
  if (target.kind === "new") {
    return { href: folderHref(target.folderId, { new: target.type }), children: `A new note${place}` };
  }
  const path = target.kind === "note" ? target.path : INDEX_NAME;
  return { href: noteHref(target.folderId, path, { edit: 1 }), children: path + place };
}

/** The way back to every edit that was left unsaved, also of a note that is gone or was never created. */
export function WaitingDrafts() {
  const [memory, drafts] = [useMemory(), useWaitingDrafts()];
  if (!drafts?.length) return null;
  return (
    <Notice>
      <p>{plural(drafts.length, "draft is", "drafts are")} waiting. Claude does not see a draft until you save it.</p>
      <ul>
        {drafts.map(({ target, savedAt }) => (
          <li key={draftKey(target)} className="flex min-h-6 flex-wrap items-center gap-x-2">
            <AppLink className="link" {...editorLink(memory, target)} />
            <span className="text-muted text-xs">
              <Age ms={savedAt} />
            </span>
          </li>
        ))}
      </ul>
    </Notice>
  );
}
