/** One line on the overview, above the findings. */
export function ReviewStatus() {
  return null;
}
