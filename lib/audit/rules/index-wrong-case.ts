import type { Fix } from "@/lib/audit/finding";
import type { Report, Rule } from "@/lib/audit/rule";
import { isMisnamedIndex } from "@/lib/audit/shared/note-kinds";
import { indexFileOf } from "@/lib/changes/plan-builder";
import { reachOf } from "@/lib/memory/index/reach";
import { INDEX_NAME } from "@/lib/memory/model";
import { plural } from "@/lib/memory/text/words";

export const indexWrongCase: Rule = {
  id: "index-wrong-case",
  severity: "error",
  inReview: "whole-index",
  heading: (count) => `${plural(count, "index has", "indexes have")} the wrong name`,
  why: "Where letter case matters, as on Linux, Claude loads only a file named exactly MEMORY.md.",
  folder: (folder) =>
    folder.notes.filter(isMisnamedIndex).flatMap(({ file, path }): Report[] => {
      if (folder.index) {
        const message = `${path} stands beside ${INDEX_NAME} and never loads.`;
        const isReached = reachOf(folder).get(path)?.reach !== "none";
        return isReached ? [] : [{ file, message, severity: "warning", other: { file: folder.index.file } }];
      }
      const rename: Fix = {
        kind: "repair",
        label: `Rename to ${INDEX_NAME}`,
        apply(plan) {
          plan.move(file, indexFileOf(folder));
          return `Rename ${path} to ${INDEX_NAME}`;
        },
      };
      return [{ file, message: `The index is named ${path}, not ${INDEX_NAME}.`, fixes: [rename] }];
    }),
};
