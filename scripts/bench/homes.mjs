import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { importSource } from "./packed.mjs";
import { noteText, pick, prose, random, word, words } from "./text.mjs";

const SHAPES = { usual: [30, 15], large: [300, 35], wide: [700, 15], deep: [1, 2000], empty: [0, 0] };
const TYPES = ["feedback", "feedback", "project", "project", "project", "reference", "user"];

/** A shape is a number of projects, and of notes in each. */
export async function generateHomes(dir, shapes = SHAPES) {
  const source = await importSource(dir, "homes", ["cli/demo/transcript", "memory/client/slug"]);
  return Object.fromEntries(
    Object.entries(shapes).map(([name, shape]) => [name, generateHome(join(dir, name), shape, source)]),
  );
}

function generateHome(home, [projectCount, noteCount], { Transcript, slugOf }) {
  const config = join(home, ".claude");
  mkdirSync(join(config, "projects"), { recursive: true });
  // Nothing reads it, and making it anew for each transcript would take most of the time.
  const code = prose(20_000);
  const projects = Array.from({ length: projectCount }, (_, p) => {
    const cwd = join(home, "code", `project-${p}`);
    const slugDir = join(config, "projects", slugOf(cwd));
    for (const made of [join(cwd, ".git"), join(slugDir, "memory")]) mkdirSync(made, { recursive: true });
    writeFileSync(join(cwd, "CLAUDE.md"), prose(1500));

    const names = Array.from({ length: noteCount }, (_, n) => `${word()}-${word()}-${n}`);
    const notes = names.map((name) => {
      const file = join(slugDir, "memory", `${name}.md`);
      const text = noteText(name, pick(TYPES), pick(names));
      const written = new Date(Date.now() - random() * 500 * 86_400_000);
      writeFileSync(file, text);
      utimesSync(file, written, written);
      return { name, file, text };
    });
    writeFileSync(
      join(slugDir, "memory", "MEMORY.md"),
      names.map((name) => `- [${name}](${name}.md) — ${words(12)}\n`).join(""),
    );
    for (let c = 1; c <= 3; c++) {
      const transcript = new Transcript({ cwd, at: Date.now() - c * 86_400_000 }).says(words(20));
      for (const { file, text } of [pick(notes), pick(notes)])
        transcript.read(file, text).read(join(cwd, "main.ts"), code);
      transcript.save(slugDir);
    }
    return { cwd, notes };
  });
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    CLAUDE_CONFIG_DIR: config,
    MEMORY_DASHBOARD_HOME: join(home, "state"),
  };
  return { env, projects, notes: projects.flatMap(({ notes }) => notes) };
}
