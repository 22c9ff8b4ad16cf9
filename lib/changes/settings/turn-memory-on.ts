import { isAbsolute } from "node:path";
import { applyEdits, findNodeAtLocation, parseTree } from "jsonc-parser";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { UserError } from "@/lib/memory/errors";
import type { Project } from "@/lib/memory/model";

const SWITCHES = [
  { path: ["autoMemoryEnabled"], on: "true" },
  { path: ["env", "CLAUDE_CODE_DISABLE_AUTO_MEMORY"], on: '"0"' },
];

/** Flips the value that switches memory off for a project. `realFile` is that settings file with links resolved. */
export function turnMemoryOn(plan: PlanBuilder, project: Project, realFile: string): string {
  const { disabledBy } = project.settings;
  if (!disabledBy) throw new UserError("conflict", `Memory is already on in ${project.name}.`);
  if (!isAbsolute(disabledBy)) throw new UserError("bad-request", `Unset ${disabledBy} where you start Claude.`);
  plan.allow(realFile);
  plan.edit(realFile, (text) => {
    const root = parseTree(text);
    const edits = SWITCHES.flatMap(({ path, on }) => {
      const value = root && findNodeAtLocation(root, path);
      return value ? [{ offset: value.offset, length: value.length, content: on }] : [];
    });
    return applyEdits(text, edits);
  });
  const others = plan.model.projects.filter(
    ({ id, settings }) => id !== project.id && settings.disabledBy === disabledBy,
  );
  if (others.length) plan.notice("Other projects use this settings file too, so memory comes on there as well.");
  return `Turn memory on in ${project.name}`;
}
