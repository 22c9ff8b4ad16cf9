const LARGEST = 64 * 1024;

function refuse(): never {
  throw new Error("Frontmatter is data, never code.");
}

/** A frontmatter block as strict YAML; null if it is not a valid mapping. */
export function parseYaml(block: string): Record<string, unknown> | null {
  if (block.length > LARGEST) return null;
  // Loaded here because few notes need it, and loading it takes a fifth of a quick command's time.
  const matter: typeof import("gray-matter") = require("gray-matter");
  try {
    // Passing options also turns off gray-matter's cache, which remembers a failure as `{}`.
    const { data } = matter(`---\n${block}\n---\n`, { engines: { js: refuse, javascript: refuse } });
    return data && typeof data === "object" && !Array.isArray(data) ? data : null;
  } catch {
    return null;
  }
}
