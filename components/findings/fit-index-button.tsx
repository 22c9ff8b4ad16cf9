export function FitIndexButton(_props: { folderId: string }) {
  return null;
}
