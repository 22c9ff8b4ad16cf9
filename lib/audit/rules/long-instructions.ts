import type { Rule } from "@/lib/audit/rule";
import { ADVISED_LINES } from "@/lib/memory/client/size-limits";
import { countLines } from "@/lib/memory/text/text";
import { plural } from "@/lib/memory/text/words";

export const longInstructions: Rule = {
  id: "long-instructions",
  severity: "info",
  heading: (count) => `${plural(count, "instruction file is", "instruction files are")} over ${ADVISED_LINES} lines`,
  why: "All of it loads in every conversation, and Claude follows a long file less closely than a short one.",
  question: "Propose what to cut, and what to move into rules that load only for matching paths.",
  instructions({ file, text }) {
    const lines = countLines(text.replace(/<!--[\s\S]*?(?:-->\n?|$)/g, "").trim());
    const message = `Has ${plural(lines, "line")}; the advice is under ${ADVISED_LINES}.`;
    return lines > ADVISED_LINES ? [{ file, key: "", message }] : [];
  },
};
