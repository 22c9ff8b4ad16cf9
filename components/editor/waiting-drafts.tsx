import dynamic from "next/dynamic";
import { useState } from "react";
import { folderHref, instructionHref, noteHref } from "@/components/data/address";
import { type Memory, useMemory, useReadOnly } from "@/components/data/memory";
import { perform } from "@/components/data/perform";
import { folderLabel } from "@/components/data/places";
import { useCall } from "@/components/data/use-call";
import { AppLink } from "@/components/ui/app-link";
import { Age } from "@/components/ui/format";
import { Notice } from "@/components/ui/states";
import { draftKey, type EditTarget, type FactTarget } from "@/lib/memory/draft";
import { INDEX_NAME } from "@/lib/memory/model";
import { withTilde } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";

// The overview lists the drafts, and its first load should not carry an editor.
const Dialog = dynamic(() => import("@/components/ui/dialog").then((module) => module.Dialog));
const FactForm = dynamic(() => import("./fact-form").then((module) => module.FactForm));

/** Null until the server has answered. */
export function useWaitingDrafts() {
  const { data, isLoading } = useCall("drafts", useReadOnly() ? null : {});
  return isLoading ? null : (data ?? []);
}

function placeOf(memory: Memory, folderId: string): string {
  const folder = memory.folders.get(folderId);
  return folder ? ` in ${folderLabel(memory, folder)}` : "";
}

function editorLink(memory: Memory, target: EditTarget) {
  if (target.kind === "instruction") {
    return { href: instructionHref(target.file, { edit: 1 }), children: withTilde(target.file, memory.about.home) };
  }
  const place = placeOf(memory, target.folderId);
  if (target.kind === "new") {
    return { href: folderHref(target.folderId, { new: target.type }), children: `A new note${place}` };
  }
  const path = target.kind === "note" ? target.path : INDEX_NAME;
  return { href: noteHref(target.folderId, path, { edit: 1 }), children: path + place };
}

/** A fact has no address, and the review that showed it may be over, so its draft opens on the spot. */
function FactDraft({ target, title }: { target: FactTarget; title: string }) {
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  const save = async (text: string) => Boolean(await perform("reviewFactEdit", { card: { id: target.cardId }, text }));
  return (
    <>
      <button type="button" className="link" onClick={() => setOpen(true)}>
        {title}
      </button>
      {isOpen && (
        <Dialog title={title} onClose={close}>
          <FactForm target={target} onSave={save} onClose={close} />
        </Dialog>
      )}
    </>
  );
}

/** The way back to every edit that was left unsaved, also of a note that is gone or was never created. */
export function WaitingDrafts() {
  const memory = useMemory();
  const drafts = useWaitingDrafts();
  if (!drafts?.length) return null;
  return (
    <Notice>
      <p>{plural(drafts.length, "draft is", "drafts are")} waiting. Claude does not see a draft until you save it.</p>
      <ul>
        {drafts.map(({ target, savedAt }) => (
          <li key={draftKey(target)} className="flex min-h-6 flex-wrap items-center gap-x-2">
            {target.kind === "fact" ? (
              <FactDraft target={target} title={`A fact${placeOf(memory, target.folderId)}`} />
            ) : (
              <AppLink className="link" {...editorLink(memory, target)} />
            )}
            <span className="text-muted text-xs">
              <Age ms={savedAt} />
            </span>
          </li>
        ))}
      </ul>
    </Notice>
  );
}
