export function StrandedNotice(_props: { folderId: string }) {
  return null;
}
