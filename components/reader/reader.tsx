import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { CLOSED_READER, useAddress } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import type { EditTarget } from "@/components/editor/file-editor";
import { INDEX_NAME } from "@/lib/memory/model";
import { IndexReader } from "./index-reader";
import { InstructionReader } from "./instruction-reader";
import { NoteReader } from "./note-reader";

const FileEditor = dynamic(() => import("@/components/editor/file-editor").then((module) => module.FileEditor));

function targetIn(get: (name: string) => string | null): EditTarget | null {
  const folderId = get("folder");
  const path = get("note");
  const file = get("file");
  const type = get("new");
  if (file) return { kind: "instruction", file };
  if (folderId && type) return { kind: "new", folderId, type };
  if (!folderId || !path) return null;
  return path === INDEX_NAME ? { kind: "index", folderId } : { kind: "note", folderId, path };
}

/** Shows or edits whatever the address names. */
export function Reader({ otherwise }: { otherwise: ReactNode }) {
  const address = useAddress();
  const { about, folders } = useMemory();
  const target = targetIn(address.get);
  if (!target) return otherwise;
  const key = JSON.stringify(target);

  if (!about.readOnly && (target.kind === "new" || address.get("edit"))) {
    const close = (path?: string) =>
      address.set(path ? { ...CLOSED_READER, note: path } : { edit: null, new: null }, { replace: true });
    return <FileEditor key={key} target={target} onClose={close} />;
  }
  if (target.kind === "instruction") return <InstructionReader key={key} file={target.file} />;
  const folder = folders.get(target.folderId);
  if (!folder || target.kind === "new") return otherwise;
  return target.kind === "index" ? (
    <IndexReader key={key} folder={folder} />
  ) : (
    <NoteReader key={key} folder={folder} path={target.path} />
  );
}
