import { readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { termsOfQuestion } from "@/lib/audit/why/question";
import { findMatches } from "@/lib/audit/why/verdicts";
import { mainMemory, readContext, workDirOf } from "@/lib/disk/client/context";
import { environmentFrom } from "@/lib/disk/environment";
import { Scan } from "@/lib/disk/model/scan";
import { managedDir } from "@/lib/disk/system/system";
import { Workspace } from "@/lib/disk/workspace";
import { loadedBody } from "@/lib/memory/client/load";
import { loadedIn } from "@/lib/memory/client/what-loads";
import { findFolder } from "@/lib/memory/lookup";
import { contextDetail } from "@/lib/server/browse/context";
import { rowsOf } from "@/lib/server/browse/views";
import { ANSWERS_FILE, toAnswer } from "./answers.mjs";
import { arrange, cases } from "./cases/all.mjs";
import { MANAGED } from "./cases/parts.mjs";
import { createWorld } from "./world.mjs";

vi.mock("@/lib/disk/system/system", async (original) => ({ ...(await original()), managedDir: vi.fn() }));

const answers = JSON.parse(readFileSync(ANSWERS_FILE, "utf8"));
const summary = ({ instructions, memories }) => ({
  instructions: instructions.map(({ file }) => file),
  memories: memories.map(({ folder, folderId, delivery, text }) => [folder?.id ?? folderId, delivery, text]),
});

test.for(Object.entries(cases))(
  "the command, the page and the labels agree with the client on %s",
  ([name, testCase], { skip }) => {
    if (testCase.skip) skip(testCase.skip);
    if (process.platform !== "linux") skip("The recorded answers are those of Linux.");
    const world = createWorld();
    onTestFinished(world.remove);
    vi.mocked(managedDir).mockReturnValue(world.path(MANAGED));
    const { cwd, agent, env: variables } = arrange(world, testCase);
    const env = { ...environmentFrom({}, { ...world.env, ...variables }, world.home), projects: [cwd] };

    const context = readContext(new Scan(env, []), world.config, cwd, { agent });
    const memory = mainMemory(context);
    const printed = { folder: memory?.folder.aliases[0] ?? null, index: memory?.text ?? "", ...summary(context) };
    expect(toAnswer(printed, world, testCase)).toEqual(answers[name]);

    const workspace = new Workspace(env);
    const { model } = workspace;
    const { dir, root } = workDirOf(cwd);
    const project = model.projects.find((known) => known.root === root && !known.leftover);
    // A page shows an agent through its folder, which it may not have yet.
    const [first] = context.memories;
    const agentFolder = agent && first.folder.kind === "agent" ? findFolder(model, first.folder.id) : undefined;
    const shown = agent && !agentFolder ? readContext(new Scan(env, []), world.config, cwd) : context;
    const page = contextDetail(workspace, { projectId: project.id, folderId: agentFolder?.id, dir });
    expect(summary(page)).toEqual(summary(shown));

    // The model knows each project as Claude finds it at its root, and no name that only a variable gives.
    if (dir !== root || variables?.CLAUDE_CODE_PROJECT_DIR_NAME) return;
    if (!agent) expect(summary(loadedIn(model, project))).toEqual(summary(context));
    for (const { folder: read, text } of context.memories) {
      const folder = findFolder(model, read.id);
      const imported = context.instructions.find(({ realFile }) => realFile === read.index?.realFile);
      const asked = agent ? null : (line) => findMatches(model, project, termsOfQuestion(line));
      if (folder) expectLabelsToFit(folder, imported ? loadedBody(imported.text) : text, asked);
    }
  },
);

/** A row says that it loads, and so does the question of why, exactly when its words are in what Claude got. */
function expectLabelsToFit(folder, sent, asked) {
  const rows = [...rowsOf(folder)];
  if (!folder.index) {
    for (const { path, reach } of rows) expect(reach === "loads", path).toBe(sent.includes(`](${path})`));
    return;
  }
  if (folder.index.encoding !== "utf-8") return;
  const { text, file } = folder.index;
  const lines = text.split("\n");
  // Only an opening that is plain and that no other line has can be looked for.
  const openingOf = ({ line }) => /^- \w[\w ']{1,30}/.exec(lines[line - 1] ?? "")?.[0];
  const facts = rows.filter(
    (row) => openingOf(row) && text.indexOf(openingOf(row)) === text.lastIndexOf(openingOf(row)),
  );
  for (const row of facts) {
    expect(["loads", "partly"].includes(row.reach), `line ${row.line}`).toBe(sent.includes(openingOf(row)));
  }
  const last = facts.findLast(({ reach }) => reach !== "partly");
  if (!asked || !last) return;
  const match = asked(openingOf(last)).find((found) => found.file === file && found.line === last.line);
  expect(match.verdict === "loads").toBe(last.reach === "loads");
}
