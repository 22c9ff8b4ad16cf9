import { execFileSync } from "node:child_process";
import { mkdirSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { median, report, timed } from "./report.mjs";
import { prose, random } from "./text.mjs";

const FILES = 2000;
const COMMITS = 1500;
const NOTES = 100;
const FUNCTIONS = 30;
const HOUR_S = 3600;
const START_S = Math.floor(Date.now() / 1000) - (COMMITS + 2) * HOUR_S;

const pathOf = (file) => `src/part-${file % 40}/module-${file}.ts`;
const nameOf = (file, at) => `stepOf${file}At${at}`;
const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;

function written(file, version) {
  const body = (at) => `  return order.lines.reduce((sum, line) => sum + line.cents, ${at % 10 ? at : version});`;
  const parts = Array.from(
    { length: FUNCTIONS },
    (_, at) => `export function ${nameOf(file, at)}(order) {\n${body(at)}\n}\n`,
  );
  return `M 100644 inline ${pathOf(file)}\n${data(parts.join("\n"))}`;
}

/** Each commit edits three files, and the last hundred each delete one that a note cites. */
function history() {
  const anyFile = () => NOTES + Math.floor(random() * (FILES - NOTES));
  return Array.from({ length: COMMITS }, (_, at) => {
    const files = at ? [anyFile(), anyFile(), anyFile()] : Array.from({ length: FILES }, (_, file) => file);
    const deleted = COMMITS - at <= NOTES ? `D ${pathOf(COMMITS - at - 1)}\n` : "";
    const header = `commit refs/heads/main\ncommitter Bench <bench@example.com> ${START_S + at * HOUR_S} +0000\n`;
    return header + data(`Change ${at}`) + files.map((file) => written(file, at)).join("") + deleted;
  }).join("");
}

/** Every note is older than all but the first commit, so the whole history is read. */
function generate(home) {
  const project = join(home, "shop");
  const memory = join(home, ".claude", "projects", project.replace(/[^a-zA-Z0-9]/g, "-"), "memory");
  const env = { PATH: process.env.PATH, HOME: home, MEMORY_DASHBOARD_HOME: join(home, "state") };
  for (const made of [project, memory]) mkdirSync(made, { recursive: true });
  const git = (args, input) => execFileSync("git", args, { cwd: project, env, input, stdio: "pipe" });
  git(["init", "--initial-branch=main"]);
  git(["fast-import"], history());
  git(["reset", "--hard"]);
  for (let note = 0; note < NOTES; note++) {
    const cited = [0, 1, 2, 3, 4].map((step) => note + step * 400);
    const lines = cited.map((file) => `- Call \`${nameOf(file, 3)}()\` in \`${pathOf(file)}\`.\n`);
    const file = join(memory, `note-${note}.md`);
    writeFileSync(file, `${lines.join("")}\n${prose(2500)}\n`);
    utimesSync(file, START_S + 60, START_S + 60);
  }
  return { project, env };
}

export async function measureEvidence({ bin, dir }) {
  const { project, env } = generate(join(dir, "evidence"));
  const check = (proven) =>
    timed(() => {
      const { findings } = JSON.parse(execFileSync(process.execPath, [bin, "check", "--json"], { env }));
      const count = findings.filter(({ evidence }) => evidence).length;
      if (count !== proven) throw new Error(`${count} findings have evidence, where ${proven} should.`);
    });
  const cold = await median(3, () => {
    rmSync(env.MEMORY_DASHBOARD_HOME, { recursive: true, force: true });
    return check(NOTES * 2);
  });
  // Turn about, so that a busy moment weighs on both.
  const { warm, without } = await median(15, async () => {
    const warm = await check(NOTES * 2);
    renameSync(project, `${project}-away`);
    const without = await check(0);
    renameSync(`${project}-away`, project);
    return { warm, without };
  });
  report("`check` with evidence from git, first run", cold, 10_000);
  report("`check` with evidence from git, later runs", warm, 1.3 * without, { of: "1.3 × with none" });
}
