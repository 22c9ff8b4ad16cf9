import { expect, test } from "vitest";
import { checked, FAKE_SECRETS, facts } from "@/e2e/support/findings";
import { daysAgo, type Home, note } from "@/e2e/support/home";
import { commit } from "@/e2e/support/repository";
import { repairOf } from "@/lib/audit/finding";
import { ignoresCase } from "@/lib/disk/system/system";
import { RULES } from ".";

type Files = Record<string, string | Buffer>;
type Arrange = (home: Home, project: ReturnType<Home["project"]>) => unknown;
type Case = Files | [Files, Arrange];

const ENTRY = "- [A](a.md) — when packing\n";
const A = { "MEMORY.md": ENTRY, "a.md": note("a") };
const index = (text: string | Buffer): Files => ({ ...A, "MEMORY.md": text });
const a = (text: string | Buffer): Files => ({ ...A, "a.md": text });
const says = (body: string, type = "project", modified = "2024-03-01") => a(note("a", { body, type, modified }));
const front = (lines: string) => a(`---\n${lines}\n---\n\nText.\n`);
const repo = (files: Files, memory: Files = A): Case => [
  memory,
  (home, { dir }) => Object.entries(files).map(([path, text]) => home.write(`${dir}/${path}`, text)),
];
const config = (files: Files): Case => [
  A,
  (home) => Object.entries(files).map(([path, text]) => home.write(`.claude/${path}`, text)),
];
const settings = (values: object) => config({ "settings.json": JSON.stringify(values) });
const gone = (text: string): Case => [
  A,
  (home) => home.write(`${home.slugDir(home.path("code/old"))}/memory/MEMORY.md`, text),
];
const RULE = "Run integration tests against a real Postgres database, never a mocked connection";
const two = (first: string, second: string) => ({
  "a.md": note("a", { body: first }),
  "b.md": note("b", { body: second }),
});
const entry = (hook: string, body: string) => ({ ...says(body, "feedback"), "MEMORY.md": `- [A](a.md) — ${hook}\n` });
const CONFLICT = "<<<<<<< HEAD\nblue\n=======\nred\n>>>>>>> main";
/** The code had `totalOf`, and then a commit made these changes. */
const committed = (body: string, changes: Record<string, string | null>): Case => [
  says(body),
  (home, { dir }) => {
    commit(home, dir, 20, "Start", { "cart.ts": "export const totalOf = () => 0;\n" });
    commit(home, dir, 10, "Tidy", changes);
  },
];
const SOURCE = { "src/cart.ts": "" };

/** For each rule: what must fire, then look-alikes that must not. */
const CASES: Record<string, [Case[], Case[]]> = {
  secret: [
    [says(FAKE_SECRETS.github), index(`- key ${FAKE_SECRETS.aws}`), repo({ "CLAUDE.md": FAKE_SECRETS.slack })],
    [says("Tokens start with ghp_ or sk-ant-api03-.")],
  ],
  "index-overflow": [
    [index(facts(201)), index(`- ${"x".repeat(200)}\n`.repeat(150))],
    [index(facts(200)), index(`<!--\n${facts(50)}-->\n${facts(190)}`), index(`- ${"字".repeat(100)}\n`.repeat(100))],
  ],
  "index-near-limit": [
    [index(facts(160)), index(`- ${"x".repeat(200)}\n`.repeat(110))],
    [index(facts(159)), index(facts(201))],
  ],
  "index-wrong-case": [[{ "memory.md": ENTRY }, { ...A, "Memory.md": ENTRY }], [{ "memory.md": note("memory") }]],
  encoding: [
    [index(Buffer.from(`\ufeff${ENTRY}`, "utf16le")), a(Buffer.from("caf\xe9", "latin1"))],
    [index(`\ufeff${ENTRY.replace("\n", "\r\n")}`)],
  ],
  "empty-index": [
    [index(""), index("# Memory\n\n## Notes\n")],
    [{ "MEMORY.md": "# Memory\n" }, index("- A fact\n")],
  ],
  "unindexed-note": [
    [{ ...A, "b.md": note("b") }, index(`<!--\n${ENTRY}-->\n- A fact\n`)],
    [
      { "a.md": note("a") },
      index("More in `a.md`.\n"),
      { ...says("See [[b]]."), "b.md": note("b") },
      { ...index(`${ENTRY}- Decisions are in \`adr/\`\n`), "adr/1.md": note("one") },
      { ...A, "a.sync-conflict-20240101-101010-ABCDEFG.md": note("a") },
    ],
  ],
  "dead-link": [
    [
      index("- [B](b.md) — gone\n"),
      index("- `a.md` — here\n- `b.md` — gone\n"),
      says("See [b](b.md)."),
      says("See [b](<b c.md>)."),
      ...['b.md "Title"', "b.md 'Title'", "b.md (Title)", '<b c.md> "Title"'].map((to) =>
        index(`- [B](${to}) — gone\n`),
      ),
      says('See [b](b.md "Title").'),
      index(`${ENTRY}\nFor retries, see \`retries.md\`.\n`),
      index("| Topic | File |\n|---|---|\n| A | a.md |\n| B | b.md |\n"),
      repo({ "CLAUDE.md": "Follow `feedback_tests.md`." }),
      repo({ "CLAUDE.md": "Read memory/deploys.md first." }),
      repo({ ".claude/rules/style.md": "Tabs." }, index("- [Style](style.md) — a link gives the path\n")),
      index(`${ENTRY}- Moved from staging to live, see \`project_launch.md\`\n`),
    ],
    [
      index("- [Docs](https://example.com/b.md) — web\n- See [[later]]\n- `[x](b.md)` is the format\n"),
      index("- [A](./a.md#top) — anchor\n- `CHANGELOG.md` — by hand\n- [Cart](src/cart.ts) — code\n"),
      index(`${ENTRY}- See \`testing.md\` (to be created)\n`),
      index(`${ENTRY}- Put a note in debt.md\n`),
      index(`${ENTRY}- Labels have a rule now. Promoted from \`project_labels.md\` and \`feedback_ink.md\`.\n`),
      ...["rules", "rules/web", "agents"].map((dir) =>
        repo({ [`.claude/${dir}/style.md`]: "Tabs." }, index(`${ENTRY}- For indents, see style.md\n`)),
      ),
      index(`${ENTRY}- Rewrote intro.md\n- See \`debugging.md\` (if created)\n`),
      repo({ "CLAUDE.md": "Read memory/a.md and setup.md, and log to memory/YYYY-MM-DD.md." }),
      repo({ "docs/b.md": "" }, index("- [B](docs/b.md) — in the repository\n")),
    ],
  ],
  "duplicate-entry": [
    [index(ENTRY + ENTRY), index(`${ENTRY}- [Again](a.md) — other words\n`), index(`- ${RULE}\n- ${RULE}\n`)],
    [index(`## X\n- ${RULE}\n## Y\n- ${RULE}\n`), index("- [X](a.md#x) — x\n- [Y](a.md#y) — y\n")],
  ],
  "long-entry": [
    [index(`- [A](a.md) — ${"word ".repeat(70)}\n`), index(`${ENTRY}  and more\n`)],
    [index(`- [A](a.md) — ${"word ".repeat(42)}\n`)],
  ],
  "no-hook": [[index("- [A](a.md)\n")], [A, index(`- [${RULE}](a.md)\n`)]],
  "opened-past-cut": [[index(facts(200) + ENTRY)], [index(ENTRY + facts(200))]],
  "bad-frontmatter": [
    [
      front("description: Fix for PR #77"),
      front('description: "ship it" means tag only'),
      front("Description: Upper case"),
      front("description: a --- b"),
      a(`\n${note("a")}`),
      a("---\nname: a\n\nNo closing fence.\n"),
    ],
    [
      front("description: Oven rule: preheat first"),
      front('description: "Fix for PR #77"'),
      front("description: `make tidy` runs first"),
      front("description: >\n  Folded over\n  two lines\ntype: Feedback"),
      a(`\ufeff${note("a").replaceAll("\n", "\r\n")}`),
      a("No frontmatter.\n"),
    ],
  ],
  "missing-description": [
    [front("name: a"), { "a.md": "No frontmatter, no index.\n" }],
    [A, a("No frontmatter.\n")],
  ],
  "unknown-type": [
    [says("Text.", "decision")],
    [
      says("Text.", "Feedback"),
      front("name: a"),
      Object.fromEntries(["a", "b", "c"].map((name) => [`${name}.md`, note(name, { type: "decision" })])),
    ],
  ],
  "feedback-without-why": [
    [says("Do it.", "feedback"), says("Do it.\n\n**Why:** it broke.", "feedback")],
    [says("Faça.\n\n**Por quê:** quebrou.\n**Como aplicar:** sempre.", "feedback"), says("Do it.")],
  ],
  "empty-note": [[a(""), says("")], [a("x")]],
  "conflict-copy": [
    ["a.sync-conflict-20240101-101010-ABCDEFG.md", "a (Ana's conflicted copy 2024-01-01).md", "a 2.md"].map((name) => ({
      ...A,
      [name]: "x",
    })),
    [
      { ...A, "merge-conflict-tips.md": "x", "sprint 2.md": "x" },
      { ...index(`${ENTRY}- [2](a%202.md)\n`), "a 2.md": "x" },
    ],
  ],
  "merge-markers": [
    [says(CONFLICT), index(CONFLICT)],
    [says(`\`\`\`\n${CONFLICT}\n\`\`\``), says("Title\n=======")],
  ],
  "unreadable-file": [[a(Buffer.from([1, 0, 0, 0, 2])), config({ "settings.json": "{ // no\n}" })], [settings({})]],
  "unclear-date": [[says("Text.", "project", "01/02/2024")], [says("Text.", "project", "2024-02-01 09:30 KST")]],
  "in-progress": [
    [
      says("The migration is in progress."),
      ...[
        "Migração em andamento.",
        "Status: in progress. When it lands, remove the flag.",
        "The move to Vite is in progress (webpack -> vite).",
        "The rewrite is half done.",
        "Status: WIP",
        "Estamos migrando o banco.",
        "PR #412 aguardando revisão do time.",
      ].map((body) => says(body)),
      [A, (home, { file }) => home.write(file("MEMORY.md"), "## Search — IN PROGRESS\n", daysAgo(30))],
    ],
    [
      says("The migration is in progress.", "project", daysAgo(2).toISOString()),
      says("The migration is in progress.", "feedback"),
      says('Cards start in "In Progress".'),
      ...[
        "It was in progress until May.",
        "Orders have the states pending, in progress and shipped.",
        "Pedidos em andamento não podem ser cancelados.",
        "Commits prefixed WIP are squashed.",
        "Lists: To do · In progress · Done.",
        "Listas (A fazer·Em andamento·Concluído).",
        "The flag is true (a drag is in progress).",
        "The checkout had unrelated WIP, so it was left out.",
        "The set: Draft | Ready | In Progress | Shipped.",
        "Colours: idea=grey, in-progress=yellow, done=green",
        "With the spinner, the user sees the call in progress.",
        "Set the status to In Progress on the board.",
        "The flag keeps a half-finished job from starting again.",
        "The worker drains in-progress jobs.",
        "Cards go Ready → In Progress → Done.",
      ].map((body) => says(body)),
    ],
  ],
  "past-deadline": [
    [
      "Deadline: 2024-02-10.",
      "Ship it by March 20.",
      "Merge freeze until 5 April 2024",
      "Prazo: 15 de março de 2024",
      "Prazo: 05/04/2024",
      "Entregar até 15/04.",
      "Lançamento marcado para 20/04/2024.",
      "The report is due March 20.",
      "The certificate expires 2024-10-01.",
      "Deadline is 2024-09-30, and it must be done by then.",
      "Code freeze on Thursday (2024-03-07).",
      "Finish the migration by the end of Q3 2024.",
      "Deadline: September 2024",
      "Deadline for v2.1: 2024-06-30.",
      "Deadline for the external security audit, phase 2 is 2024-06-30.",
      "We have a 2024-06-30 deadline.",
      "Entregar até o fim de setembro de 2024.",
    ].map((body) => says(body)),
    [
      "Deadline: 2999-01-01.",
      "Fixed by Ana on 2024-01-05.",
      "Log in before the upload (2024-03-04).",
      "Slow due to the 2024-01-05 outage.",
      "The deadline was 2024-02-10.",
      "Due diligence finished 2024-02-02.",
      "The due date column arrived in the 2024-02-03 migration.",
      "Deadline moved from 2024-09-01 to 2999-03-01.",
      "Split it by 50/50.",
      "Finish it by Q3 2999.",
      "Orders before March 2023 have no tax field.",
    ].map((body) => says(body)),
  ],
  "relative-date": [
    [
      says("We release next Thursday."),
      says("Entrega na próxima quinta-feira."),
      ...[
        "Deploy amanhã.",
        "Maria is out until Friday.",
        "Entregar até sexta-feira.",
        "Migramos daqui a duas semanas.",
      ].map((body) => says(body)),
      index("- Demo tomorrow\n"),
      index("- The export must ship THIS WEEK\n"),
      index("- Ship the export button tomorrow\n"),
    ],
    [
      "We release next Thursday (2024-03-07).",
      'Write a date, not "tomorrow".',
      "Run `date -d yesterday`.",
      "It rolls into the next week.",
      "Written 2024-03-01.\n\nWe release tomorrow.",
      "## 2024-03-01\n\nWe release tomorrow.",
      "The home screen has a THIS WEEK section.",
      "Parcels are grouped as today / tomorrow.",
      "Late parcels show under Next Week.",
      "Abra a aba Amanhã.",
      "The date picker defaults to tomorrow.",
      "O cron processa os pedidos de ontem.",
      "Suporte de segunda até sexta, até segunda ordem.",
    ].map((body) => says(body)),
  ],
  "gone-path": [
    [
      "Totals are in `src/total.ts:12`.",
      "O total fica em src/total.ts, não mexer.",
      "Never bypass **src/guard.ts**.",
      "Checkout is `src/(shop)/page.tsx`.",
      "Orders are created in `src/[id]/orders.ts`.",
      "The repository class is in `src/users.ts`.",
      "Config lives at src/config/load.ts in the repo.",
      "Start in `~/code/shop/main.ts`.",
    ].map((body) => repo(SOURCE, says(body))),
    [
      ...[
        "See `src/cart.ts`.",
        "Use `next/font.js` and/or TCP/IP.",
        "We removed `src/total.ts`.",
        "Never add `src/index.ts`.",
        "Import it as `src/cart.js`.",
        "In the backend repo it is `src/main.go`.",
        "Like `src/*.test.ts`.",
        "See ~/code/shop/src/cart.ts and /etc/src/total.ts.",
        "https://example.com/src/total.ts",
      ].map((body) => repo(SOURCE, says(body))),
      says("Totals are in `src/total.ts`."),
    ],
  ],
  "gone-name": [
    [committed("Call `totalOf()`.", { "cart.ts": null })],
    [committed("Call `totalOf()`.", { "cart.ts": null, "sum.ts": "totalOf();\n" })],
  ],
  "duplicate-note": [
    [two(RULE, RULE), two(RULE, `Always ${RULE.toLowerCase()} here.`)],
    [two(RULE, "Run the Postgres database in Docker, on port 5433, with seeded fixtures"), two("Yes.", "Yes.")],
  ],
  "repeats-instructions": [
    [repo({ "CLAUDE.md": `# Rules\n\n- ${RULE}\n- Use pnpm\n` }, says(`${RULE}.\n\n**Why:** it broke.`, "feedback"))],
    [
      repo({ "CLAUDE.md": "- Integration tests live in tests/\n" }, says(RULE)),
      repo({ "docs/CLAUDE.md": RULE }, says(RULE)),
    ],
  ],
  contradiction: [
    [
      two("Always use pnpm.", "Never use pnpm."),
      two("Sempre use ponto e vírgula.", "Nunca use ponto e vírgula."),
      repo({ "CLAUDE.md": "- Never use default exports\n" }, says("Always use default exports.", "feedback")),
      config({ "CLAUDE.md": "Ask before pushing." }).with(0, says("Push without asking.", "feedback")) as Case,
      { ...says("Use Node 22."), "MEMORY.md": `${ENTRY}- Use Node 20\n` },
      index("- Indent with tabs, not spaces\n- Indent with spaces, not tabs\n"),
      repo({ "CLAUDE.md": "## Postgres\n\n**Version:** 15\n" }, index("## Postgres\n\n**Version:** 16\n")),
    ],
    [
      two("Always use pnpm.", "Never use npm."),
      two("**Version:** 1.1", "**Version:** 1.0"),
      repo({ "CLAUDE.md": "# Loja\n\n**Versão:** 1.0\n" }, index("# Memória\n\n**Versão:** 1.1\n")),
      two("Always use pnpm.", "Superseded by [[a]].\n\nNever use pnpm."),
      two("Never mock the cache.", "Test on a real cache.\n\n**Why:** we mock the cache."),
      { "a.md": "Use Node 20.", "2024-03-01.md": "Use Node 18." },
      index("## Shop\n- Port 3000\n## Admin\n- Port 4000\n"),
      repo({ "CLAUDE.md": "- Never use pnpm\n- Always use pnpm\n" }),
    ],
  ],
  "entry-drift": [
    [
      entry("always use pnpm", "Never use pnpm."),
      entry("use pnpm", "Use bun for every install."),
      entry("tabs, not spaces", "Indent with spaces, not tabs."),
      entry("deploy on Fridays", "Deploy on Tuesdays, after the stand-up."),
      entry("staging is on port 3000", "Staging is on port 4000."),
      entry("sempre usar mocks nos testes", "Nunca use mocks nos testes."),
    ],
    [
      entry("use pnpm", "Use the pnpm workspace, never npm."),
      entry("cart API quirks", "Cart API calls time out on long orders."),
      entry("which installer to run", "Use bun."),
      entry("no mocks in tests", "Tests hit a real database, never mocks."),
      entry("merged in #412", "Merged in #398, and fixed again in #412."),
    ],
  ],
  superseded: [
    [
      { ...front("superseded_by: b.md"), "b.md": note("b") },
      { ...front("supersedes:\n  - b"), "b.md": note("b") },
      two("> **Superseded** by [[b]].", "Text."),
      two("Text.", "This note replaces a.md."),
      says("# Plan\n\nSubstituída por [[outra]]."),
      says("OBSOLETE: we moved to Vite."),
    ],
    [
      front("superseded_by: null"),
      front("supersedes: gone.md"),
      says("Superseded orders stay in the ledger."),
      says("Webpack was superseded by Vite."),
      two("Partly superseded by [[b]].", "Text."),
    ],
  ],
  "blank-frontmatter": [[front('name: ""')], [A, front("description: No name")]],
  "large-note": [[says("A long day. ".repeat(4200))], [says("A long day. ".repeat(2000))]],
  "ignored-directory": [[settings({ autoMemoryDirectory: "notes" })], [settings({ autoMemoryDirectory: "~/notes" })]],
  "memory-off": [
    [settings({ autoMemoryEnabled: false }), settings({ env: { CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1" } })],
    [settings({ autoMemoryEnabled: true })],
  ],
  "stray-memory": [[config({ "memory/x.md": "x" })], [config({ "memory/x.md": "x", "CLAUDE.md": "@memory/x.md" })]],
  "long-instructions": [
    [repo({ "CLAUDE.md": facts(201) })],
    [repo({ "CLAUDE.md": `<!--\n${facts(9)}-->\n${facts(200)}` })],
  ],
  "loaded-twice": [
    [repo({ "CLAUDE.md": RULE, ".claude/CLAUDE.md": RULE })],
    [repo({ "CLAUDE.md": RULE, "AGENTS.md": RULE })],
  ],
  "missing-import": [
    [repo({ "CLAUDE.md": "See @docs/gone.md" })],
    [
      repo({ "CLAUDE.md": "Ask @ana about @types/node and `@x.md`" }),
      repo({ "CLAUDE.md": "@docs/a.md @docs/b.md", "docs/a.md": "See @docs/b.md", "docs/b.md": "B" }),
    ],
  ],
  "missing-project": [[gone("- A fact\n")], [gone("")]],
  "stranded-folder": [[settings({ autoMemoryDirectory: "~/notes" })], [A]],
};

const countFor = async (rule: string, given: Case) => {
  const [files, arrange] = Array.isArray(given) ? given : [given];
  const { findings } = await checked(rule, files, arrange, () => 5);
  // Fix all does not run these rules again.
  if (RULES.find(({ id }) => id === rule).inReview === "doubt") expect(findings.filter(repairOf)).toEqual([]);
  return findings.length;
};

// That rule needs transcripts, and has a test of its own.
const IDS = RULES.map(({ id }) => id).filter((id) => id !== "failed-open");

test.for(IDS)("%s fires on its cases and not on their look-alikes", async (rule, { skip }) => {
  if (rule === "index-wrong-case" && ignoresCase()) skip("Windows, Wine and macOS have no disk on which case matters");
  const [fires = [], quiet = []] = CASES[rule] ?? [];
  expect(fires.length * quiet.length, "every rule needs both kinds of case").toBeGreaterThan(0);
  for (const [i, given] of fires.entries()) expect.soft(await countFor(rule, given), `case ${i}`).toBe(1);
  for (const [i, given] of quiet.entries()) expect.soft(await countFor(rule, given), `look-alike ${i}`).toBe(0);
});

const DETAIL = "Parcels leave by the north door. ".repeat(40);

test.each([
  ["in-progress", says(`The move is not yet done.\n\n${DETAIL}`)],
  ["in-progress", says(`${DETAIL}\n\nStamps are not yet done.\n\nStatus: in progress`)],
  ["relative-date", says(`We move next week.\n\n${DETAIL}`)],
  [
    "bad-frontmatter",
    front("description: What was settled in the call on #77, and which carriers it leaves us to pick from"),
  ],
  ["unindexed-note", { ...A, "b.md": "# Carts\n\nRound once.\n\n## More\n" }],
  ["unindexed-note", { ...A, "b.md": "# Faults\n\n| Fault |\n|---|\n| Rounding |\n" }],
])("%s warns of a note's main point", async (rule, files) => {
  expect((await checked(rule, files)).findings).toMatchObject([{ severity: "warning" }]);
});

test.each([
  ["in-progress", says(`${DETAIL}\n\nStamps are not yet done.`)],
  ["relative-date", says(`${DETAIL}\n\nA door added tomorrow needs a key.`)],
  ["bad-frontmatter", front("description: Which carriers take parcels abroad, as settled in #77 and since")],
  ["duplicate-entry", index(`${ENTRY}- [Second audit](a.md) — in May\n`)],
  ["unindexed-note", { ...A, "b.md": note("b", { body: "Superseded by [[a]]." }) }],
  ["unindexed-note", { ...A, "b.md": "# Findings\n" }],
  ["unindexed-note", { ...A, "b.md": "# Faults\n\nOne row each.\n\n## List\n\n| Fault |\n|---|\n\nNone seen yet.\n" }],
  ["unindexed-note", { ...A, "b.md": "# Audit of the cart\n\nDate: 2024-03-01\n\nTotals are rounded twice.\n" }],
  ["bad-frontmatter", front("description: PR #7 review, with two faults in how the cart rounds")],
  ["empty-note", { ...A, "inbox.md": "" }],
  ["missing-description", { "a.md": "Text.\n" }],
  ["relative-date", a("Write for whoever meets this next quarter.\n")],
])("%s is only a suggestion where it is seldom worth a decision", async (rule, files) => {
  expect((await checked(rule, files)).findings).toMatchObject([{ severity: "info" }]);
});

test.each([
  ["contradiction", two("Writer errors are always swallowed.", "Writer stop errors are swallowed and logged.")],
  ["repeats-instructions", repo({ "CLAUDE.md": `${RULE}\n\nSee memory/a.md.` }, says(RULE))],
  [
    "unindexed-note",
    repo({
      ".claude/agent-memory/checker/MEMORY.md": "- Details in `.claude/agent-memory/checker/b.md`\n",
      ".claude/agent-memory/checker/b.md": note("b"),
    }),
  ],
])("%s stays quiet on a look-alike", async (rule, given) => {
  expect(await countFor(rule, given)).toBe(0);
});

test("a repository's instruction file is not called newer, as a checkout dates it", async () => {
  const messageWith = async (given: Case) => {
    const { findings } = await checked("contradiction", says("Always use pnpm.", "feedback"), given[1]);
    return findings[0].message;
  };
  expect(await messageWith(repo({ "CLAUDE.md": "Never use pnpm." }))).not.toContain("newer");
  expect(await messageWith(config({ "CLAUDE.md": "Never use pnpm." }))).toContain("CLAUDE.md is newer");
});
