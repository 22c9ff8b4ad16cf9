import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import { expect, test } from "vitest";
import { BIN, note } from "@/e2e/support/home";
import { commit } from "@/e2e/support/repository";
import { createHome } from "@/e2e/support/vitest";

function setUp() {
  const home = createHome();
  const app = home.project("app", { "MEMORY.md": "- [Port](port.md) — where it listens\n", "port.md": note("port") });
  const head = commit(home, app.dir, 1, "Start", { "server.js": "const port = 8080;\n" });
  // No test may find the real client.
  home.env.PATH = "";
  const evidence = [{ file: "server.js", line: 1, quote: "port = 8080" }];
  const answers = JSON.stringify({
    notes: [{ file: app.file("port.md"), verdict: "outdated", reason: "It moved.", evidence }],
  });
  const verdicts = () => home.json("review").decisions.filter(({ kind }) => kind === "verdict");
  return { home, app, head, answers, verdicts };
}

test("answers come from a file as Windows saves it, or from stdin, and a dry run stores none", () => {
  const { home, app, head, answers, verdicts } = setUp();
  const file = home.write("answers.json", Buffer.from(`\ufeff${answers}`, "utf16le"));
  expect(home.json("verify", app.dir, "--answers", file, "--dry-run").verdicts).toMatchObject([{ commit: head }]);
  expect(home.run("verify", app.dir, "--answers", file, "--read-only").status).toBe(2);
  expect(verdicts()).toEqual([]);
  const options = { env: home.env, cwd: app.dir, input: answers, encoding: "utf8" } as const;
  expect(spawnSync(process.execPath, [BIN, "verify", "--answers", "-"], options).stdout).toContain("1 verdict");
  expect(verdicts()).toMatchObject([{ files: [app.file("port.md")], reasons: ["It moved."] }]);
});

test.each([
  ["{", "is not valid JSON"],
  ["[]", "has no list of answers"],
])("answers that read %s are refused by name", (content, cause) => {
  const { home, app } = setUp();
  const file = home.write("answers.json", content);
  const { status, stderr } = home.run("verify", app.dir, "--answers", file);
  expect([status, stderr]).toEqual([2, expect.stringContaining(`${file} ${cause}`)]);
});

test("a dry run starts nothing, and a claude that the repository brings is never started", () => {
  const { home, app } = setUp();
  const install = (file) => {
    chmodSync(home.write(file, `#!/bin/sh\n: > ${home.path("ran")}\n`), 0o755);
    return dirname(home.path(file));
  };
  home.env.PATH = [install(`${app.dir}/bin/claude`), install(`${app.dir}/node_modules/.bin/claude`), "bin"].join(
    delimiter,
  );
  const { status, stderr } = home.run("verify", app.dir);
  expect([status, stderr]).toEqual([2, expect.stringContaining("Claude Code was not found")]);
  install(".local/bin/claude");
  const request = home.json("verify", app.dir, "--dry-run");
  expect(request).toMatchObject({ claude: home.path(".local/bin/claude"), readable: [app.dir, app.memory] });
  expect(request.prompts[0]).toContain(app.file("port.md"));
  expect(home.exists("ran")).toBe(false);
});

const TOKEN = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;

test.skipIf(process.platform === "win32").each([
  ["a result of another shape", '{"type":"result","is_error":true,"errors":[{}],"terminal_reason":5}', /failed\.$/],
  ["plain words", "Please log in", /It said: Please log in$/],
  ["a secret where its words are cut", `${"so ".repeat(92)}${TOKEN}`, /so •+$/],
])("a claude that prints %s gets a plain message", (_, output, message) => {
  const { home, app } = setUp();
  chmodSync(home.write(".local/bin/claude", `#!/bin/sh\necho '${output}'\nexit 1\n`), 0o755);
  const { status, stderr } = home.run("verify", app.dir);
  expect([status, stderr.trim()]).toEqual([2, expect.stringMatching(message)]);
});
