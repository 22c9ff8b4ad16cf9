// The licences of the libraries that ship inside dist/.
import fs from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { filesUnder } from "./bundle.mjs";

/** In the pages although no source of ours imports them, or only through Next. */
const ADDED_BY_NEXT = ["next", "next/dist/compiled/process", "@swc/helpers", "react-dom", "scheduler", "tailwindcss"];

const packagesIn = ({ inputs }) =>
  Object.keys(inputs).flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);

function notice(dir) {
  const { name, version, license, author } = JSON.parse(fs.readFileSync(join(dir, "package.json"), "utf8"));
  const files = fs.readdirSync(dir).filter((file) => /^(?:licen[cs]e|copying|notice)/i.test(file));
  if (!files.length && !license) throw new Error(`${dir} states no licence, so it cannot be bundled.`);
  const texts = files.map((file) => fs.readFileSync(join(dir, file), "utf8").trim());
  const stated = `Published under the ${license} licence by ${author?.name ?? author ?? "its authors"}, with no licence file.`;
  return `${[name, version, license && `(${license})`].filter(Boolean).join(" ")}\n\n${texts.join("\n\n") || stated}\n`;
}

function writeNotices(file, dirs) {
  const notices = [...new Set([...new Set(dirs)].map(notice))].sort();
  fs.writeFileSync(file, notices.join(`\n${"-".repeat(80)}\n\n`));
}

export const writeCommandLicences = (file, metafile) => writeNotices(file, packagesIn(metafile));

/** Next does not say what it bundled, so esbuild follows the same imports. */
export async function writePageLicences(file) {
  const { metafile } = await build({
    entryPoints: filesUnder("app").filter((path) => path.endsWith(".tsx")),
    external: ["next", "*.css"],
    ...{ bundle: true, splitting: true, format: "esm", outdir: "out", write: false, metafile: true, logLevel: "error" },
  });
  writeNotices(file, [...packagesIn(metafile), ...ADDED_BY_NEXT.map((name) => `node_modules/${name}`)]);
}
