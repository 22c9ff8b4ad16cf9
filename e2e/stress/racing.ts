import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { note } from "../support/home";
import { append, filesUnder, seeded, startCommand } from "./support";

export const RACED = ["a.md", "b.md", "c.md", "d.md"];

/** Someone else rewrites, replaces, renames and deletes notes while two clients and the command line edit them. */
export async function race(home, { memory, file }, server, rounds) {
  const random = seeded();
  const pick = (list) => list[Math.floor(random() * list.length)];
  const folderId = await server.folderId(memory);
  const saved = [];
  const refusals = new Set();
  let isOver = false;
  let longestGap = 40;

  const MOVES = [
    (path, text) => home.write(path, text),
    (path, text) => fs.renameSync(home.write(file(".sync"), text), path),
    (path, text) => fs.renameSync(home.write(path, text), file(pick([...RACED, "moved.md"]))),
    (path) => fs.rmSync(path, { force: true }),
  ];
  const outsider = async () => {
    for (let i = 0; !isOver; i++) {
      pick(MOVES)(file(pick(RACED)), note(`theirs-${i}x`));
      await sleep(random() * longestGap);
    }
  };
  const commands = async () => {
    while (!isOver) await startCommand(home, ...pick([["check", "--fix"], ["undo"], ["snapshot"]])).exited;
  };
  const client = async (name) => {
    // On a busy machine nearly every save meets a conflict, so the outsider slows down until some have not.
    for (let i = 0; i < rounds || saved.length < 10; i++) {
      if (i >= rounds / 2 && saved.length < 10) longestGap = 800;
      const line = `Saved by ${name}, number ${i}.`;
      const { status, body } = await append(server, folderId, pick(RACED), line);
      if (status === 200) saved.push(line);
      else refusals.add(body.error.code);
      await sleep(random() * 20);
    }
  };
  const clients = Promise.all([client("one"), client("two")]).finally(() => (isOver = true));
  await Promise.all([outsider(), commands(), clients]);

  const kept = [memory, home.path(".state/history/blobs")].flatMap(filesUnder).filter((path) => !path.endsWith(".tmp"));
  const texts = kept.map(home.read).join();
  return { saved, lost: saved.filter((line) => !texts.includes(line)), refusals: [...refusals] };
}
