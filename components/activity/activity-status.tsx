export function ActivityStatus() {
  return null;
}
