import fs from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { createHome } from "@/e2e/support/vitest";
import { openInEditor } from "./open-in-editor";

const IS_WINDOWS = process.platform === "win32";

/** An editor named `code` that writes its arguments down, installed as Visual Studio Code is. */
function installEditor() {
  const home = createHome();
  const record = `require("fs").writeFileSync(__dirname + "/opened", JSON.stringify(process.argv.slice(2)))`;
  const start = `"${process.execPath}" "${home.write("record.cjs", record)}"`;
  const script = home.write("My Editor/code", `#!/bin/sh\n${start} "$@"\n`);
  fs.chmodSync(script, 0o700);
  const program = IS_WINDOWS ? home.write("My Editor/code.cmd", `@echo off\r\n${start} %*\r\n`) : script;
  const opened = () => expect.poll(() => JSON.parse(home.read("opened")), { timeout: 30_000 });
  return { program, opened, file: home.write("R&D (100%) ^ notes.md", "") };
}

test("an editor on the PATH is started, with the file as one argument", async () => {
  const { program, opened, file } = installEditor();
  await openInEditor(file, { PATH: dirname(program), EDITOR: "vim" });
  await opened().toEqual([file]);
});

test("VISUAL may be a quoted path with flags", async () => {
  const { program, opened, file } = installEditor();
  await openInEditor(file, { VISUAL: `"${program}" --wait --profile='My notes'` });
  await opened().toEqual(["--wait", "--profile=My notes", file]);
});
