/** The History tab of a note, an index or an instruction file. */
export function FileHistory(_props: { realFile: string }) {
  return null;
}
