export function ExportButton(_props: { folderId: string }) {
  return null;
}
