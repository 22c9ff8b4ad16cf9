import { surroundingsNow } from "@/lib/actions/audit/findings";
import { audit } from "@/lib/audit/audit";
import { evidenceOf } from "@/lib/disk/git/evidence/evidence";
import { createHome, openWorkspace } from "./vitest";

/** A project with these memory files, and its findings for one rule. `arrange` adds anything else to the home. */
export async function checked(rule, files, arrange = undefined, opened = () => null) {
  const home = createHome();
  const project = home.project("shop", files);
  arrange?.(home, project);
  const workspace = openWorkspace(home);
  const current = async () => {
    const evidence = evidenceOf(workspace);
    await evidence.gather();
    const all = await audit(workspace.model, surroundingsNow(opened, evidence.citations));
    return all.filter((finding) => finding.rule === rule);
  };
  const findings = await current();
  /** Applies the first finding's fix with this label, or its first, and gives the findings that are left. */
  const fix = async (label = undefined) => {
    const { apply } = findings[0].fixes.find((candidate) => !label || candidate.label === label);
    await workspace.apply(workspace.plan(apply));
    return current();
  };
  return { home, project, findings, fix, read: (path) => home.read(project.file(path)) };
}

export const facts = (count) =>
  Array.from({ length: count }, (_, i) => `- Shelf ${i} holds parcel ${i * 7}\n`).join("");

// Put together at run time, so that no scanner takes this repository for a leak.
const noise = (length, alphabet = "aB3dE5gH7jK9mN2pQ4sT6vW8yZ1cF0") =>
  Array.from({ length }, (_, i) => alphabet[(i * 7 + (i >> 3)) % alphabet.length]).join("");
const pem = (edge) => `-----${edge} RSA PRIVATE KEY-----`;
export const FAKE_SECRETS = {
  anthropic: `sk-ant-${"api03"}-${noise(93)}AA`,
  anthropicLogin: `sk-ant-${"oat01"}-${noise(80)}`,
  openai: `sk-${noise(20)}T3Blbk${"FJ"}${noise(20)}`,
  openaiProject: `sk-${"proj"}-${noise(100)}`,
  github: `gh${"p"}_${noise(36)}`,
  githubFine: `github_${"pat"}_${noise(82)}`,
  gitlab: `gl${"pat"}-${noise(20)}`,
  aws: `AK${"IA"}${noise(16, "QW3RT5YU7PZ2NM4")}`,
  slack: `xox${"b"}-2048163264-1248163264128-${noise(24)}`,
  npm: `np${"m"}_${noise(36)}`,
  privateKey: `${pem("BEGIN")}\nMI${noise(62)}\n${noise(64)}\n${pem("END")}`,
};
