/** Why a name cannot be a path below a directory on every system, or null if it can. */
export function escapeIn(name: string): string | null {
  if (/^(?:\/|[a-z]:\/)/i.test(name)) return "is an absolute path";
  if (/[\\\p{Cc}]/u.test(name)) return "has a backslash or a control character in its name";
  // Windows drops trailing dots and spaces, so ".. " climbs too.
  return name.split("/").some((part) => /^[. ]*$/.test(part)) ? "leads out of its folder" : null;
}

/** A name that any system takes for a directory. */
export const portableName = (name: string) =>
  [...name.replace(/[\p{Cc}\p{Cs}\\/:*?"<>|]+/gu, "-").replace(/^[. ]+/, "")]
    .slice(0, 60)
    .join("")
    .replace(/[. ]+$/, "")
    .replace(/^(?:con|prn|aux|nul|com\d|lpt\d)$/i, "$&-") || "memory";

/** `name`, or the first of `name-2`, `name-3`… that is not in `taken`, to which it is added. Ignores letter case. */
export function claimName(taken: Set<string>, name: string): string {
  let free = name;
  for (let n = 2; taken.has(free.toLowerCase()); n++) free = `${name}-${n}`;
  taken.add(free.toLowerCase());
  return free;
}
