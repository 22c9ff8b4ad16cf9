export function LostCount() {
  return null;
}
