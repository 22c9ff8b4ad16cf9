export function ActivityCount() {
  return null;
}
