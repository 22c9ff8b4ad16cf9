import { renameSync } from "node:fs";
import { repository, worktreeAt } from "./parts.mjs";

const files = { "memory:MEMORY.md": "- The app's memory" };
const projectAt = (cwd) => ({
  cwd,
  setup: (world) => world.write({ [`${world.memoryOf(cwd)}/MEMORY.md`]: "- Found by its slug" }),
});
const projectNamed = (name, env) => ({
  files: { ...files, [`~/.claude/projects/${name}/memory/MEMORY.md`]: "- Found by its name" },
  env: { CLAUDE_CODE_PROJECT_DIR_NAME: name, ...env },
});

export const folderCases = {
  "punctuation in the path": projectAt("../my_app.v2 (old)"),
  "accents, CJK and emoji in the path": projectAt("../diário/日記/😀"),
  // Under 260, past which Node starts a program on Windows in the directory's 8.3 short name.
  "a path over 200 characters": projectAt(`../${"long-".repeat(23)}/${"é😀".repeat(24)}`),
  "no CLAUDE_CONFIG_DIR": { files, env: { CLAUDE_CONFIG_DIR: undefined } },
  "there is no global memory": { files: { "~/.claude/memory/MEMORY.md": "- Never loaded" } },
  "a sub-folder of a repository": { setup: repository, files, cwd: "src/deep" },
  "a sub-folder with no repository": { files, cwd: "src" },
  "an empty .git directory": { setup: (world) => world.directory(".git"), files, cwd: "src" },
  "a .git file that points nowhere": { files: { ...files, ".git": "nothing" }, cwd: "src" },
  "a worktree": { setup: worktreeAt("../fix"), files, cwd: "../fix" },
  "a sub-folder of a worktree": { setup: worktreeAt("../fix"), files, cwd: "../fix/src" },
  "a worktree that was moved by hand": {
    setup(world) {
      worktreeAt("../fix")(world);
      renameSync(world.path("../fix"), world.path("../moved"));
    },
    files,
    cwd: "../moved",
  },
  "a worktree of a bare repository": {
    setup(world) {
      world.repository();
      world.git(".", "clone", "--bare", ".", "../bare.git");
      world.git("../bare.git", "worktree", "add", "../fix");
    },
    cwd: "../fix",
  },
  "a submodule": {
    setup(world) {
      world.repository();
      world.repository("../library");
      world.git(".", "submodule", "add", world.path("../library"), "vendor");
    },
    files,
    cwd: "vendor/src",
  },
  "a link to the project": { files, links: { "../shortcut": "." }, cwd: "../shortcut" },
  "a linked index": { files: { "~/index.md": "- Linked" }, links: { "memory:MEMORY.md": "~/index.md" } },
  "a linked folder": { files: { "~/synced/MEMORY.md": "- Linked" }, links: { "memory:": "~/synced" } },
  CLAUDE_CODE_PROJECT_DIR_NAME: projectNamed("My_app-2"),
  "CLAUDE_CODE_PROJECT_DIR_NAME with a dot": projectNamed("my.app"),
  "CLAUDE_CODE_PROJECT_DIR_NAME of 64 characters": projectNamed("n".repeat(64)),
  "CLAUDE_CODE_PROJECT_DIR_NAME of 65 characters": projectNamed("n".repeat(65)),
  "CLAUDE_CODE_PROJECT_DIR_NAME without CLAUDE_CONFIG_DIR": projectNamed("app", { CLAUDE_CONFIG_DIR: undefined }),
};
