export const USER = "~/.claude/settings.json";
export const PROJECT = ".claude/settings.json";
export const LOCAL = ".claude/settings.local.json";
/** Stands in for `/etc/claude-code`, which no test writes. */
export const MANAGED = "~/../etc/claude-code";

export const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
export const lines = (count, width, { fill = "x", end = "\n" } = {}) =>
  times(count, (n) => `- ${n} `.padEnd(width, fill) + end).join("");
export const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
export const note = (description) => `---\ndescription: ${description}\n---\n\nBody.\n`;
export const filesNamed = (...names) => Object.fromEntries(names.map((name) => [name, `Text of ${name}\n`]));
export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

export const repository = (world) => world.repository();
export const worktreeAt = (path) => (world) => {
  world.repository();
  world.git(".", "worktree", "add", path);
};
