import { chownSync } from "node:fs";
import { LOCAL, mapValues, PROJECT, repository, USER, utf16, worktreeAt } from "./parts.mjs";

const to = (name) => ({ autoMemoryDirectory: `~/${name}` });
const disable = (value) => ({ CLAUDE_CODE_DISABLE_AUTO_MEMORY: value });
const off = { autoMemoryEnabled: false };
const inSubFolder = { setup: repository, cwd: "src" };
const inWorktree = { setup: worktreeAt("../fix"), cwd: "../fix" };
const foreign = (path) => ({
  cwd: "src",
  skip: process.geteuid?.() !== 0 && "Only root can give a file away, and Windows and Wine have no root.",
  setup(world) {
    world.repository();
    world.write({ [LOCAL]: to("a") });
    chownSync(world.path(path), 1234, 1234);
  },
});
const overUser = (local) => ({ files: { [USER]: to("a"), [LOCAL]: local } });

const scenes = {
  user: { files: { [USER]: to("a") } },
  "project over user": { files: { [USER]: to("a"), [PROJECT]: to("b") } },
  "local over project": { files: { [PROJECT]: to("a"), [LOCAL]: to("b") } },
  "an absolute folder": { setup: (world) => world.write({ [LOCAL]: { autoMemoryDirectory: world.path("~/a") } }) },
  "a folder with dots and a last slash": overUser(to("x/../b/")),
  "a relative folder": overUser({ autoMemoryDirectory: "b" }),
  "the home directory as the folder": overUser(to("")),
  "a folder above the home directory": overUser(to("..")),
  "an empty folder name": overUser({ autoMemoryDirectory: "" }),
  "null as the folder": overUser({ autoMemoryDirectory: null }),
  "a BOM": overUser(`\uFEFF${JSON.stringify(to("b"))}`),
  "UTF-16": overUser(utf16(JSON.stringify(to("b")))),
  "a folder beside the home directory": overUser(to("../b")),
  "an agent that is not a name": overUser({ ...to("b"), agent: 1 }),
  "an agent that is not defined": overUser({ agent: "nobody" }),
  "a comment": overUser(`// Mine\n${JSON.stringify(to("b"))}`),
  "a switch of the wrong type": overUser({ ...to("b"), autoMemoryEnabled: "false" }),
  "excludes of the wrong type": overUser({ ...to("b"), claudeMdExcludes: "a" }),
  "an unknown key": overUser({ ...to("b"), unknown: 1 }),
  "the root's project file in a sub-folder": { ...inSubFolder, files: { [PROJECT]: to("a") } },
  "the root's local file in a sub-folder": { ...inSubFolder, files: { [LOCAL]: to("a"), [`src/${LOCAL}`]: to("b") } },
  "a root that another user owns": foreign("."),
  "a .git that another user owns": foreign(".git"),
  "a .claude that another user owns": foreign(".claude"),
  "a local file that another user owns": foreign(LOCAL),
  "a sub-folder's own project file": { ...inSubFolder, files: { [`src/${PROJECT}`]: to("a") } },
  "a sub-folder's own local file": { ...inSubFolder, files: { [LOCAL]: {}, [`src/${LOCAL}`]: to("b") } },
  "a parent's local file with no repository": { cwd: "src", files: { [LOCAL]: to("a") } },
  "the local file of a home that is a repository": {
    setup: (world) => world.repository("~"),
    cwd: "~/src",
    files: { [`~/${LOCAL}`]: to("a") },
  },
  "the main project file in a worktree": { ...inWorktree, files: { [PROJECT]: to("a") } },
  "the main local file in a worktree": { ...inWorktree, files: { [LOCAL]: to("a"), [`../fix/${LOCAL}`]: to("b") } },
  "a worktree's own local file": { ...inWorktree, files: { [`../fix/${LOCAL}`]: to("b") } },
  "turned off": { files: { [USER]: off, "CLAUDE.md": "Still loads." } },
  "turned off, with the index imported": {
    files: { [USER]: { ...off, ...to("a") }, "~/.claude/CLAUDE.md": "@~/a/MEMORY.md" },
  },
  "turned on again": { files: { [USER]: off, [LOCAL]: { autoMemoryEnabled: true } } },
  "turned off by the environment": { env: disable("1") },
  "turned off by an env block": { files: { [PROJECT]: { env: disable("true") } } },
  "turned off by a number in an env block": { files: { [USER]: { env: disable(1) } } },
  "forced on by the environment": { env: disable("0"), files: { [USER]: off } },
  "an env block over the environment": { env: disable("1"), files: { [PROJECT]: { env: disable("no") } } },
  "an unclear value in the environment": { env: disable("maybe") },
  CLAUDE_CODE_DISABLE_CLAUDE_MDS: { env: { CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1" }, files: { "CLAUDE.md": "Silent." } },
};

const indexes = { "memory:MEMORY.md": "- Default", "~/a/MEMORY.md": "- In a", "~/b/MEMORY.md": "- In b" };

export const settingsCases = mapValues(scenes, (scene) => ({ ...scene, files: { ...indexes, ...scene.files } }));
