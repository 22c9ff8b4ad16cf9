export type EditTarget =
  | { kind: "note"; folderId: string; path: string }
  | { kind: "index"; folderId: string }
  | { kind: "instruction"; file: string }
  | { kind: "new"; folderId: string; type: string };

/** Takes the place of the reader. `onClose` gets the path of a note that was created or renamed. */
export function FileEditor(_props: { target: EditTarget; onClose(path?: string): void }) {
  return null;
}
