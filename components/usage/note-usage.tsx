/** Under a note's text: how often it was opened, and where it came from. */
export function NoteUsage(_props: { folderId: string; path: string }) {
  return null;
}
