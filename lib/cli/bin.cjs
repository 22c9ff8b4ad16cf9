#!/usr/bin/env node
// Old syntax only: this must parse on any Node, to tell its user what is wrong.
const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`memory-dashboard needs Node 20.19 or newer; this is Node ${process.versions.node}.`);
  process.exit(2);
}
require("./main.cjs");
