// The licences of the libraries that ship inside dist/.
import fs from "node:fs";
import { join } from "node:path";
import { build } from "rolldown";
import { filesUnder } from "./bundle.mjs";

/** In the pages although no source of ours imports them, or only through Next. */
const ADDED_BY_NEXT = ["next", "next/dist/compiled/process", "@swc/helpers", "react-dom", "scheduler", "tailwindcss"];

const packagesIn = ({ output }) =>
  output
    .flatMap(({ moduleIds = [] }) => moduleIds)
    .flatMap((file) => /^[^\0]*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file.replaceAll("\\", "/")) ?? []);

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

export const writeCommandLicences = (file, bundle) => writeNotices(file, packagesIn(bundle));

/** Next does not say what it bundled, so our bundler follows the same imports. */
export async function writePageLicences(file) {
  const bundle = await build({
    input: filesUnder("app").filter((path) => path.endsWith(".tsx")),
    external: [/^next(?:\/|$)/, /\.css$/],
    transform: { jsx: "react-jsx" },
    treeshake: false,
    write: false,
    logLevel: "silent",
  });
  writeNotices(file, [...packagesIn(bundle), ...ADDED_BY_NEXT.map((name) => `node_modules/${name}`)]);
}
