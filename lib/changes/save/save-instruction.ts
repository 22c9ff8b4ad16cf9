import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { UserError } from "@/lib/memory/errors";
import { instructionFiles } from "@/lib/memory/lookup";
import type { InstructionFile, Model } from "@/lib/memory/model";
import { withTilde } from "@/lib/memory/paths";

/** Why an instruction file cannot be edited here, if so. */
export const instructionProblem = ({ file, problem, scope }: InstructionFile) =>
  problem ?? (scope === "managed" ? `${file} is managed by your organisation.` : null);

export function getInstruction(model: Model, file: string): InstructionFile {
  const instruction = instructionFiles(model).get(file);
  if (!instruction) throw new UserError("not-found", `${file} is not an instruction file that Claude loads.`);
  return instruction;
}

export function saveInstruction(plan: PlanBuilder, file: string, text: string, version: string | null): string {
  const problem = instructionProblem(getInstruction(plan.model, file));
  if (problem) throw new UserError("forbidden", problem);
  plan.expect(file, version);
  plan.save(file, text);
  return `Edit ${withTilde(file, plan.model.home)}`;
}
