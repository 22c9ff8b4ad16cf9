import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { BIN, note } from "../support/home";
import { createHome } from "../support/vitest";

const TOKEN = ["ghp", "q7Rw2LmZ9xKd4TnB6vYc1HsJ8pGe3UaF5oNi"].join("_");
const RULE = "Run the database migrations before starting the integration tests, since the schema changes often.";
const entry = (name) => `- [${name}](${name}.md) — about ${name}\n`;
const feedback = (name, body) => note(name, { type: "feedback", body });

/** Plays Claude Code's part in one conversation. Each step gives the hook's answer, or null for silence. */
function conversation(home, cwd, session_id = "one") {
  const send = (hook_event_name, fields = {}) => {
    const input = JSON.stringify({ session_id, cwd, hook_event_name, ...fields });
    const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, "hook"], { env: home.env, input });
    expect({ status, stderr: String(stderr) }).toEqual({ status: 0, stderr: "" });
    return stdout.length ? JSON.parse(stdout) : null;
  };
  const forClaude = (answer) => answer?.hookSpecificOutput.additionalContext ?? null;
  return {
    start: () => send("SessionStart", { source: "startup" })?.systemMessage ?? null,
    stop: (stop_hook_active = false) => forClaude(send("Stop", { stop_hook_active })),
    refusal: (tool_name, tool_input) =>
      send("PreToolUse", { tool_name, tool_input })?.hookSpecificOutput.permissionDecisionReason ?? null,
    write(file_path, content) {
      const originalFile = home.exists(file_path) ? home.read(file_path) : null;
      home.write(file_path, content);
      const tool_response = { type: originalFile === null ? "create" : "update", originalFile };
      return forClaude(send("PostToolUse", { tool_name: "Write", tool_input: { file_path, content }, tool_response }));
    },
  };
}

describe("before a write", () => {
  test("a secret is refused in every kind of memory, and nowhere else", () => {
    const home = createHome();
    const app = home.project("app", { "MEMORY.md": "" });
    const synced = home.project("synced");
    const linked = home.project("linked");
    home.write(join(synced.dir, ".claude/settings.local.json"), '\ufeff{ "autoMemoryDirectory": "~/notes" }');
    home.write(join(synced.dir, ".claude/settings.json"), '{ "autoMemoryDirectory": "~/overruled" }');
    fs.mkdirSync(home.path("elsewhere"));
    fs.symlinkSync(home.path("elsewhere"), linked.memory);
    const refusal = (cwd, file_path) => conversation(home, cwd).refusal("Write", { file_path, content: `A\n${TOKEN}` });

    for (const [cwd, file] of [
      [app.dir, app.file("new.md")],
      [app.dir, app.file("keys/prod.txt")],
      [app.dir, join(home.config, "agent-memory/reviewer/new.md")],
      [app.dir, join(app.dir, ".claude/agent-memory-local/reviewer/new.md")],
      [synced.dir, home.path("notes/new.md")],
      [linked.dir, home.path("elsewhere/new.md")],
    ]) {
      expect(refusal(cwd, file), file).toContain("GitHub token on line 2");
    }
    expect(refusal(app.dir, app.file("new.md"))).not.toContain(TOKEN.slice(4, 12));
    expect(refusal(app.dir, join(app.dir, "projects/x/memory/new.md"))).toBeNull();
    expect(refusal(synced.dir, home.path("overruled/new.md"))).toBeNull();
  });

  test("of two settings that name nested folders, the one in force is guarded", () => {
    const home = createHome();
    const inner = home.project("inner");
    const outer = home.project("outer");
    home.write(join(home.config, "settings.json"), '{ "autoMemoryDirectory": "~/notes/all" }');
    home.write(join(inner.dir, ".claude/settings.local.json"), '{ "autoMemoryDirectory": "~/notes/all/inner" }');
    home.write(join(outer.dir, ".claude/settings.local.json"), '{ "autoMemoryDirectory": "~/notes" }');
    const refusal = ({ dir }, name) =>
      conversation(home, dir).refusal("Write", { file_path: home.path(name), content: TOKEN });
    expect(refusal(inner, "notes/all/inner/new.md")).toContain("GitHub token");
    expect(refusal(inner, "notes/all/new.md")).toBeNull();
    expect(refusal(outer, "notes/all/new.md")).toContain("GitHub token");
  });

  test("an edit is judged by its result, and an old secret blocks nothing", () => {
    const home = createHome();
    const app = home.project("app", { "old.md": `Key: ${TOKEN}\r\nMore.\r\n`, "half.md": "Key: ghp_HERE\n" });
    const { refusal } = conversation(home, app.dir);
    const edit = (name, old_string, new_string) =>
      refusal("Edit", { file_path: app.file(name), old_string, new_string });
    expect(edit("half.md", "HERE", TOKEN.slice(4))).toContain("GitHub token");
    expect(edit("old.md", "More.", "Less.")).toBeNull();
    expect(edit("old.md", TOKEN, "in the vault")).toBeNull();
    expect(edit("old.md", "More.", TOKEN.replace("q7", "Z3"))).toContain("line 2");
  });

  test("a command is refused only if its output takes a new secret to memory", () => {
    const home = createHome();
    const app = home.project("app", { "MEMORY.md": "- A fact\n" });
    const run = (command) => conversation(home, app.dir).refusal("Bash", { command });
    expect(run(`echo "key=${TOKEN}" >> "${app.file("MEMORY.md")}"`)).toContain("GitHub token");
    expect(run(`cd ${app.memory.replace(home.dir, "~")} && echo ${TOKEN} | tee -a MEMORY.md`)).toContain("GitHub");
    expect(run(`echo ${TOKEN} | tee --append log.txt ${app.file("MEMORY.md")}`)).toContain("GitHub");
    expect(run(`DIR=${app.memory}; echo ${TOKEN} 2>&1 >> "$DIR/MEMORY.md"`)).toContain("GitHub");
    expect(run(`grep -r ${TOKEN} ${app.memory} 2>/dev/null`)).toBeNull();
    expect(run(`echo ${TOKEN} > .env`)).toBeNull();
  });
});

describe("after a write", () => {
  test("Claude hears what it made wrong, once", () => {
    const home = createHome();
    const app = home.project("app", {
      "MEMORY.md": entry("migrate") + entry("mocks"),
      "migrate.md": feedback("migrate", RULE),
      "mocks.md": feedback("mocks", "Never mock the database in integration tests."),
    });
    const { write } = conversation(home, app.dir);
    const index = home.read(app.file("MEMORY.md"));
    const faults = [
      ["cut.md", note("cut", { description: '"Quoted" and more' }), /cut\.md:3: Claude cannot read the description/],
      ["again.md", feedback("again", RULE), /Has the same text as again\.md/],
      ["fakes.md", feedback("fakes", "Always mock the database in integration tests."), /mocks\.md.*Never mock/],
      ["MEMORY.md", index + entry("mocks"), /MEMORY\.md:3: .* repeats line 2/],
    ];
    for (const [name, text, expected] of faults) {
      const said = write(app.file(name), text);
      expect(said).toMatch(expected);
      expect(said.split("\n")).toHaveLength(1);
      expect(write(app.file(name), `${text}\nOne more sentence.\n`), name).toBeNull();
    }
    // The other side of the pair becomes the newer, and the repeated entry gets other words.
    expect(
      write(app.file("mocks.md"), feedback("mocks", "Never mock the database in the integration tests.")),
    ).toBeNull();
    expect(write(app.file("MEMORY.md"), `${index}- [mocks](mocks.md) — no fakes\n`)).toBeNull();
  });

  test("a fact is compared with the instruction files, and size is left to the client", () => {
    const home = createHome();
    const app = home.project("app", { "MEMORY.md": "- The staging server is in Frankfurt\n" });
    home.write(join(app.dir, "CLAUDE.md"), "- Never push directly to the main branch.\n");
    const { write, stop } = conversation(home, app.dir);
    const long = Array.from({ length: 250 }, (_, n) => `- Item ${n}\n`).join("");
    expect(write(app.file("MEMORY.md"), long)).toBeNull();
    expect(stop()).toBeNull();
    expect(write(app.file("MEMORY.md"), "- Always push directly to the main branch.\n")).toContain("CLAUDE.md");
  });
});

describe("at the end of a turn", () => {
  const MESSY = { "MEMORY.md": entry("long-gone"), "stray.md": note("stray") };

  test("a note with its entry, in either order, draws no word", () => {
    const home = createHome();
    const app = home.project("app", MESSY);
    const { write, stop } = conversation(home, app.dir);
    expect(write(app.file("a.md"), note("a"))).toBeNull();
    expect(write(app.file("MEMORY.md"), entry("a") + entry("b"))).toBeNull();
    expect(write(app.file("b.md"), note("b"))).toBeNull();
    expect(write(app.file("MEMORY.md"), entry("a") + entry("b") + entry("long-gone"))).toBeNull();
    expect(stop()).toBeNull();
  });

  test("it asks once, and only for what this conversation left open", () => {
    const home = createHome();
    const app = home.project("app", MESSY);
    const { write, stop } = conversation(home, app.dir);
    const other = conversation(home, app.dir, "two");
    write(app.file("mine.md"), note("mine"));
    other.write(app.file("theirs.md"), note("theirs"));
    write(app.file("MEMORY.md"), entry("typo") + entry("long-gone"));
    const asked = stop();
    expect(asked).toMatch(/The link to typo\.md leads nowhere[\s\S]*mine\.md: Nothing leads/);
    expect(asked).not.toMatch(/theirs|stray|long-gone/);
    write(app.file("more.md"), note("more"));
    expect(stop(true)).toBeNull();
    expect(stop()).toBeNull();
    expect(other.stop()).toContain("theirs.md");
    expect(fs.readdirSync(join(home.state, "turns"))).toEqual([]);
  });

  test("a rule that the repository turns off stays off", () => {
    const home = createHome();
    const { dir } = home.project("app");
    const index = (agent) => home.write(join(dir, ".claude/agent-memory", agent, "MEMORY.md"), "- A fact\n");
    const files = [index("quiet"), index("loud")];
    const off = [{ rules: ["dead-link"], paths: [".claude/agent-memory/quiet"] }];
    home.write(join(dir, ".claude/memory-dashboard.json"), JSON.stringify({ version: 1, off }));
    home.git(dir, "init");
    home.git(dir, "add", ".");
    const { write, stop } = conversation(home, dir);
    for (const file of files) write(file, entry("typo"));
    const asked = stop();
    expect(asked).toContain("loud");
    expect(asked).not.toContain("quiet");
  });

  test("it sees what a shell command did", () => {
    const home = createHome();
    const app = home.project("app", { "MEMORY.md": entry("a") + entry("long-gone"), "a.md": note("a") });
    const { refusal, stop } = conversation(home, app.dir);
    expect(refusal("Bash", { command: `./tidy.sh ${app.memory}` })).toBeNull();
    fs.rmSync(app.file("a.md"));
    fs.appendFileSync(app.file("MEMORY.md"), `- Key ${TOKEN}\n`);
    const asked = stop();
    expect(asked).toMatch(/Holds a GitHub token[\s\S]*a\.md leads nowhere/);
    expect(asked).not.toMatch(/long-gone|ghp_/);
  });

  test("a command that only reads is not blamed for another conversation's note", () => {
    const home = createHome();
    const app = home.project("app", { "MEMORY.md": "- A fact\n" });
    const askedAfter = (command, name) => {
      const { refusal, stop } = conversation(home, app.dir);
      refusal("Bash", { command });
      home.write(app.file(name), note(name));
      return stop();
    };
    expect(askedAfter(`cd ${app.memory} && cat MEMORY.md 2>/dev/null | head -5`, "a.md")).toBeNull();
    expect(askedAfter(`ls ${app.memory} | xargs ./tidy.sh`, "b.md")).toContain("b.md");
  });

  test("each turn's version is kept", async () => {
    const home = createHome();
    const app = home.project("app", { "MEMORY.md": "- First\n" });
    const { start, write, stop } = conversation(home, app.dir);
    const blobs = join(home.state, "history/blobs");
    const isKept = (text) =>
      vi.waitFor(
        () => expect(fs.readdirSync(blobs).map((name) => home.read(join(blobs, name)))).toContain(text),
        20_000,
      );
    expect(start()).toBeNull();
    await isKept("- First\n");
    write(app.file("MEMORY.md"), "- Second\n");
    stop();
    await isKept("- Second\n");
  });
});

describe("at the start", () => {
  test("the user gets a command that brings a moved project's memory back", () => {
    const home = createHome();
    const old = home.project("shop", { "MEMORY.md": entry("a"), "a.md": note("a") });
    const moved = home.path("new 'place'/shop");
    fs.mkdirSync(join(moved, ".."));
    fs.renameSync(old.dir, moved);
    expect(conversation(home, home.project("blog").dir).start()).toBeNull();

    const { start } = conversation(home, moved);
    const command = start().split("\n").at(-1).replace("npx memory-dashboard", `"${process.execPath}" "${BIN}"`);
    expect(spawnSync(command, { shell: true, env: home.env }).status).toBe(0);
    expect(home.json("context", moved).index).toBe(entry("a").trim());
    expect(start()).toBeNull();
  });

  test("the files that the notes name tell a renamed project from a namesake", () => {
    const home = createHome();
    const files = ["src/cart.ts", "src/pay.ts", "src/tax.ts"];
    const old = home.project("shop", { "MEMORY.md": `- See ${files.join(" and ")}\n` });
    for (const file of files) home.write(join(old.dir, file), "");
    fs.renameSync(old.dir, home.path("code/store"));
    fs.mkdirSync(home.path("other/shop/.git"), { recursive: true });
    expect(conversation(home, home.path("other/shop")).start()).toBeNull();
    expect(conversation(home, home.path("code/store")).start()).toContain("~/code/shop");
  });

  test("with a state directory from a newer release it says so, writes nothing, and still guards", () => {
    const home = createHome();
    const app = home.project("app", { "MEMORY.md": entry("a"), "a.md": feedback("a", RULE) });
    home.write(join(home.state, "format.json"), '{"version":99,"data":{}}');
    const { start, write, stop } = conversation(home, app.dir);
    expect(start()).toMatch(/too old to write to .*plugin install/);
    expect(write(app.file("b.md"), feedback("b", RULE))).toContain("same text");
    expect(stop()).toBeNull();
    expect(fs.readdirSync(home.state)).toEqual(["format.json"]);
  });
});

describe("it never gets in the way", () => {
  test("bad input and bad flags end with 0 and no answer", () => {
    const home = createHome();
    const app = home.project("app", { "dir.md/x": "" });
    const post = (file_path) => ({ hook_event_name: "PostToolUse", tool_name: "Write", tool_input: { file_path } });
    const events = [null, [], { hook_event_name: "Other" }, post(7), post("a\0b"), post(app.file("dir.md"))];
    const runs = [
      ...["", `{"cut": "${TOKEN}`, ...events.map((event) => JSON.stringify(event))].map((input) => [["hook"], input]),
      [["hook", "--nonsense", "extra"], "{}"],
      [["--claude-dir", home.path("absent"), "hook"], "{}"],
    ];
    for (const [args, input] of runs) {
      const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], { env: home.env, input });
      expect({ status, stdout: String(stdout) }, input).toEqual({ status: 0, stdout: "" });
      expect(String(stderr)).not.toContain("ghp_");
    }
  });

  test("input that never ends is given up on", async () => {
    const home = createHome();
    const child = spawn(process.execPath, [BIN, "hook"], { env: home.env });
    child.stdin.write("{");
    expect(await once(child, "exit")).toEqual([0, null]);
  });

  test("a busy lock delays the snapshot and not Claude", async () => {
    const home = createHome();
    const app = home.project("app", { "MEMORY.md": "- First\n" });
    const ticket = home.write(join(home.state, "lock", `${process.pid}-0000`), "");
    expect(conversation(home, app.dir).stop()).toBeNull();
    expect(home.exists(join(home.state, "history/places.json"))).toBe(false);
    fs.rmSync(ticket);
    await vi.waitFor(() => expect(home.exists(join(home.state, "history/places.json"))).toBe(true), 20_000);
  });

  test("with a file where the state directory should be, it still answers", () => {
    const home = createHome();
    const app = home.project("app", { "MEMORY.md": entry("a"), "a.md": feedback("a", RULE) });
    home.write(home.state, "");
    const { start, refusal, write, stop } = conversation(home, app.dir);
    expect(start()).toBeNull();
    expect(refusal("Write", { file_path: app.file("b.md"), content: TOKEN })).toContain("secret");
    expect(write(app.file("b.md"), feedback("b", RULE))).toContain("same text");
    expect(stop()).toBeNull();
  });
});
