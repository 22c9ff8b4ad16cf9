const blank = (line: string) => "\0".repeat(line.length);

/** The text with fenced code replaced by NULs, so that offsets and lines still match. */
export function maskFences(text: string): string {
  if (!text.includes("```") && !text.includes("~~~")) return text;
  let fence: string | null = null;
  const lines = text.split("\n").map((line) => {
    const [, marker, rest = ""] = /^[ \t]*(`{3,}|~{3,})(.*)/.exec(line) ?? [];
    if (fence === null) {
      if (!marker || (marker.startsWith("`") && rest.includes("`"))) return line;
      fence = marker;
    } else if (marker?.startsWith(fence) && !rest.trim()) fence = null;
    return blank(line);
  });
  return lines.join("\n");
}

/** As `maskFences`, and code spans too. */
export const maskCode = (text: string) => maskFences(text).replace(/``[^\n]{1,500}?``|`[^`\n]{1,500}`/g, blank);

/** Whether a line added after the text would be code. */
export const endsInFence = (text: string) => maskFences(`${text}\nx`).endsWith("\0");
