import { dirname } from "node:path";
import type { Finding } from "@/lib/audit/finding";
import { RULES } from "@/lib/audit/rules";
import { knownFile } from "@/lib/audit/shared/known-file";
import { pathIn } from "@/lib/changes/folder-file";
import { realPath } from "@/lib/disk/files/look";
import { checkoutFinder } from "@/lib/disk/git/checkout-files";
import { runGitSync } from "@/lib/disk/git/run";
import { inSlices } from "@/lib/disk/in-slices";
import { readTeamConfig, type TeamConfig } from "@/lib/disk/team-config";
import type { Model } from "@/lib/memory/model";

/** The names in a config that turn nothing off, each with the reason. */
export function idleRulesIn({ off }: TeamConfig): string[] {
  return [...new Set(off.flatMap(({ rules }) => rules))].flatMap((id) => {
    if (id === "secret") return "The rule secret cannot be turned off.";
    return RULES.some((rule) => rule.id === id) ? [] : `There is no rule ${JSON.stringify(id)}.`;
  });
}

/** Tells which findings their repositories have turned off. Each config, and each list of tracked files, is read once. */
export class TurnedOff {
  /** By checkout. */
  readonly configs = new Map<string, TeamConfig | null>();
  private readonly tracked = new Map<string, Set<string>>();
  private readonly checkoutOf = checkoutFinder();

  configOf(checkout: string): TeamConfig | null {
    if (!this.configs.has(checkout)) this.configs.set(checkout, readTeamConfig(checkout));
    return this.configs.get(checkout) ?? null;
  }

  /** The others, in their order. */
  async leaveOut(model: Model, findings: Finding[]): Promise<Finding[]> {
    const kept: Finding[] = [];
    await inSlices(findings, (finding) => this.has(model, finding) || kept.push(finding));
    return kept;
  }

  /** A repository has no say over a secret, nor over a file that it does not track. */
  has(model: Model, finding: Finding): boolean {
    if (finding.rule === "secret") return false;
    const files = realFilesOf(model, finding);
    const checkout = this.checkoutOf(dirname(files[0]));
    const config = checkout && this.configOf(checkout);
    if (!config) return false;
    const paths = files.map((file) => pathIn(checkout, file));
    const isOff = config.off.some(({ rules, covers }) => rules.includes(finding.rule) && paths.some(covers));
    return isOff && paths.every((path) => this.trackedIn(checkout).has(path));
  }

  private trackedIn(checkout: string): Set<string> {
    const paths =
      this.tracked.get(checkout) ?? new Set(runGitSync(checkout, ["ls-files", "-z"]).output.toString().split("\0"));
    this.tracked.set(checkout, paths);
    return paths;
  }
}

function realFilesOf(model: Model, { file, other }: Finding): [string, ...string[]] {
  const real = (name: string) => knownFile(model, name)?.realFile ?? realPath(name);
  return other ? [real(file), real(other.file)] : [real(file)];
}
