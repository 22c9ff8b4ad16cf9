// Preloaded with --require. Breaks the Nth call that changes the disk: FAULT_AT=N, FAULT=kill or an error code.
// With FAULT_UNDER, every write to a path that holds that text fails instead. With FAULT_LOG, the calls are listed there.
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");

const { FAULT, FAULT_AT, FAULT_UNDER, FAULT_LOG } = process.env;
const CALLS = ["openSync", "appendFileSync", "renameSync", "linkSync", "rmSync", "symlinkSync", "unlinkSync"];
const log = FAULT_LOG && fs.openSync(FAULT_LOG, "w");
let [count, depth] = [0, 0];

for (const name of CALLS) {
  const original = fs[name];
  fs[name] = (path, ...rest) => {
    const isWrite = !depth && (name !== "openSync" || rest[0] === "wx") && !/[\\/]lock[\\/]/.test(path);
    if (isWrite && log) fs.writeSync(log, `${name} ${path}\n`);
    if (isWrite && (FAULT_UNDER ? name === "openSync" && path.includes(FAULT_UNDER) : ++count === Number(FAULT_AT))) {
      if (FAULT === "kill") process.kill(process.pid, "SIGKILL");
      throw Object.assign(new Error(FAULT), { code: FAULT, path });
    }
    depth++;
    try {
      return original(path, ...rest);
    } finally {
      depth--;
    }
  };
}
syncBuiltinESMExports();
