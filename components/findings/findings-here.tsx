/** With `file`, that file's findings; else those of the folder and its project. */
export function FindingsHere(_props: { folderId?: string; projectId?: string; file?: string }) {
  return null;
}
