import type { Rule } from "@/lib/audit/rule";
import { doubtedIn, goneReports } from "@/lib/audit/shared/gone";
import { plural } from "@/lib/memory/text/words";

export const goneName: Rule = {
  id: "gone-name",
  severity: "warning",
  inReview: "doubt",
  heading: (count) => `${plural(count, "file cites", "files cite")} a name that is gone from the code`,
  why: "Claude will reach for code that no longer exists, and what the note teaches may have gone with it.",
  question:
    "Read the commit that removed it and check the rest against today's code. Update the file or propose deleting it.",
  file(source, { citations }, folder) {
    const doubted = doubtedIn(source, citations(source) ?? []).filter(({ kind }) => kind !== "path");
    return goneReports(folder, source, doubted);
  },
};
