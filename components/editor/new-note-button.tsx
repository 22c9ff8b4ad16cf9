export function NewNoteButton(_props: { folderId: string }) {
  return null;
}
