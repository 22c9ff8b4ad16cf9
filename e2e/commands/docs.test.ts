import fs from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { findLinks } from "@/lib/memory/markdown/links";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const inDocs = fs.readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
const PAGES = ["README.md", ...inDocs.map((name) => `docs/${name}`)];

const anchorsOf = (file) =>
  [...fs.readFileSync(file, "utf8").matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(PAGES)("every link and image in %s leads somewhere", (page) => {
  const from = join(ROOT, page);
  const links = findLinks(fs.readFileSync(from, "utf8")).filter(({ kind }) => kind === "file");
  const dead = links.filter(({ target }) => {
    const [path, anchor] = target.split("#");
    const file = path ? join(dirname(from), path) : from;
    return !/^https?:/.test(target) && !(fs.existsSync(file) && (!anchor || anchorsOf(file).includes(anchor)));
  });
  expect(dead.map(({ target }) => target)).toEqual([]);
});
