export const SLUG_LENGTH = 200;

export const dashed = (text: string) => text.replace(/[^a-zA-Z0-9]/g, "-");

/** The name of a project's directory under `<config>/projects`. */
export function slugOf(path: string): string {
  const slug = dashed(path);
  if (slug.length <= SLUG_LENGTH) return slug;
  let hash = 0;
  for (let i = 0; i < path.length; i++) hash = (Math.imul(hash, 31) + path.charCodeAt(i)) | 0;
  return `${slug.slice(0, SLUG_LENGTH)}-${Math.abs(hash).toString(36)}`;
}

/** Which kind of path a directory name was made from; null for a name that is no slug. */
export function slugStyle(name: string): "posix" | "windows" | null {
  if (/^[a-zA-Z]--/.test(name)) return "windows";
  return name.startsWith("-") ? "posix" : null;
}
