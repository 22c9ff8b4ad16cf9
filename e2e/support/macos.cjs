// A simulated macOS: `fs` finds a name in any letter case and either Unicode form, while names keep their spelling.
// Tests call `createMacHome`. By hand: SIMULATE_MACOS=1 node --require ./e2e/support/macos.cjs dist/bin.cjs
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const { basename, dirname, isAbsolute, join, resolve } = require("node:path");

const { lstatSync, readdirSync, readlinkSync } = fs;
const TAKE_A_PATH = (
  "access appendFile chmod createReadStream createWriteStream exists lstat lutimes mkdir mkdtemp open opendir readFile " +
  "readdir readlink realpath rm rmdir stat statfs truncate unlink utimes watch writeFile"
).split(" ");
const FOLLOW_NO_LINK = ["lstat", "lutimes", "readlink", "rm", "rmdir", "unlink", "mkdir"];
const keyOf = (name) => name.normalize("NFC").toLowerCase();

function attempt(look) {
  try {
    return look();
  } catch {
    return undefined;
  }
}

/** The path as the disk spells it, for as much of it as exists. */
function stored(path) {
  if (typeof path !== "string" || path === "") return path;
  const absolute = isAbsolute(path) ? path : resolve(path);
  if (dirname(absolute) === absolute || attempt(() => lstatSync(absolute, { throwIfNoEntry: false }))) return path;
  const parent = followed(dirname(absolute));
  const name = basename(absolute);
  return join(parent, attempt(() => readdirSync(parent).find((own) => keyOf(own) === keyOf(name))) ?? name);
}

/** As `stored`, and through a link whose target is spelt another way. */
function followed(path, depth = 0) {
  const own = stored(path);
  const isLink = typeof own === "string" && attempt(() => lstatSync(own, { throwIfNoEntry: false }))?.isSymbolicLink();
  if (!isLink || depth > 8) return own;
  const target = resolve(dirname(own), readlinkSync(own));
  return stored(target) === target ? own : followed(target, depth + 1);
}

/** Returns the function that ends the simulation. */
function simulateMacos() {
  const undo = [];
  const replace = (owner, name, respell) => {
    const original = owner[name];
    if (!original) return;
    owner[name] = Object.assign((...args) => original(...respell(...args)), original);
    undo.push(() => (owner[name] = original));
  };
  const patch = (name, respell) => {
    replace(fs, name, respell);
    replace(fs, `${name}Sync`, respell);
    replace(fs.promises, name, respell);
  };

  for (const name of TAKE_A_PATH) {
    const find = FOLLOW_NO_LINK.includes(name) ? stored : followed;
    patch(name, (path, ...rest) => [find(path), ...rest]);
  }
  replace(fs.realpathSync, "native", (path, ...rest) => [followed(path), ...rest]);
  for (const name of ["copyFile", "cp", "link"])
    patch(name, (from, to, ...rest) => [stored(from), stored(to), ...rest]);
  patch("symlink", (target, path, ...rest) => [target, stored(path), ...rest]);
  // Renaming a file to another spelling of its name changes the spelling. Replacing another file keeps that one's.
  patch("rename", (from, to, ...rest) => {
    const isRespelling = stored(from) === stored(to);
    return [stored(from), isRespelling ? join(dirname(stored(to)), basename(to)) : stored(to), ...rest];
  });

  const { platform } = process;
  Object.defineProperty(process, "platform", { value: "darwin" });
  syncBuiltinESMExports();
  return () => {
    for (const step of undo.reverse()) step();
    Object.defineProperty(process, "platform", { value: platform });
    syncBuiltinESMExports();
  };
}

if (process.env.SIMULATE_MACOS) simulateMacos();
module.exports = { simulateMacos };
