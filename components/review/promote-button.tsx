export function PromoteButton(_props: { folderId: string; path: string }) {
  return null;
}
