/** Rename, move, copy and delete, beside the reader's own Edit button. `onMoved` gets null after a delete. */
export function NoteActions(_props: {
  folderId: string;
  path: string;
  version: string;
  onMoved(to: { folderId: string; path: string } | null): void;
}) {
  return null;
}
