import fs from "node:fs";
import { expect, test } from "vitest";
import { note } from "../support/home";
import { createHome } from "../support/vitest";

const HOSTILE = "-x\x1b]0;t\x07\x9b2J\u202e\r\nSet-Cookie: a\"';$(touch ran)`touch ran`";
const onUnix = test.skipIf(process.platform === "win32");

function hostileHome() {
  const home = createHome();
  const text = note(JSON.stringify(HOSTILE), { body: `needle ${HOSTILE}` });
  const project = home.project(HOSTILE, { [`${HOSTILE}.md`]: text, "MEMORY.md": `- [${HOSTILE}](gone.md)\n` });
  home.write(home.path(".claude.json"), JSON.stringify({ projects: { [project.dir]: {} } }));
  return { home, ...project };
}

onUnix("no command lets a name or a path drive the terminal", () => {
  const { home, dir, memory } = hostileHome();
  const commands = [
    ...[["list"], ["list", "--usage"], ["search", "needle"], ["context", dir], ["check"]],
    ...[["check", "--fix", "--dry-run"], ["check", "--fix"], ["history"], ["undo"], ["backup", `./${HOSTILE}.zip`]],
    ...[
      ["move", memory, home.project("plain").dir],
      ["restore", `./${HOSTILE}.zip`],
      ["context", `./${HOSTILE}`],
    ],
    ...[[HOSTILE], ["list", `--${HOSTILE}`], ["--port", HOSTILE]],
  ];
  for (const command of commands) {
    const { stdout, stderr } = home.run(...command);
    expect(stdout + stderr).toMatch(/\w/);
    expect.soft(stdout + stderr, JSON.stringify(command)).not.toMatch(/(?!\n)[\p{Cc}\u202e]|This is a bug/u);
  }
});

onUnix("a name stays text in a download's header, and one argument to the editor", async () => {
  const { home, memory, file } = hostileHome();
  home.env.VISUAL = home.write("bin/my-editor", '#!/bin/sh\nprintf "%s|" "$@" > "$HOME/opened"\n');
  fs.chmodSync(home.env.VISUAL, 0o700);
  const server = await home.serve();
  const { headers } = await fetch(`${server.origin}/api/ui/export`, {
    method: "POST",
    headers: { Authorization: `Bearer ${server.token}` },
    body: JSON.stringify({ folderId: await server.folderId(memory) }),
  });
  expect(headers.get("content-disposition")).toMatch(/^attachment; filename="[\w.-]+"; filename\*=UTF-8''[\w.%-]+$/);
  expect(headers.get("set-cookie")).toBeNull();

  await server.call("openInEditor", { file: file(`${HOSTILE}.md`) });
  await expect.poll(() => home.read("opened"), { timeout: 20_000 }).toBe(`${file(`${HOSTILE}.md`)}|`);
  expect(home.exists("ran")).toBe(false);
});
