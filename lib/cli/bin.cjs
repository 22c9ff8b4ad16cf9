#!/usr/bin/env node
// Old syntax only: this must parse on any Node, to tell its user what is wrong.
const args = process.argv.slice(2);
const command = args.find((arg, i) => arg[0] !== "-" && !/^--(?:claude-dir|folder|port)$/.test(args[i - 1]));
const isHook = command === "hook" && !args.some((arg) => arg === "--help" || arg === "-h");
if (isHook) {
  // Claude Code takes status 2 as an order to block the write, and shows any other as an error.
  process.on("uncaughtException", () => process.exit(0));
  process.on("exit", () => {
    process.exitCode = 0;
  });
}
const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`memory-dashboard needs Node 20.19 or newer; this is Node ${process.versions.node}.`);
  process.exit(isHook ? 0 : 2);
}
require(isHook ? "./hook/hook.cjs" : "./main.cjs");
