import fs from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { build } from "rolldown";

export const filesUnder = (path) =>
  fs.statSync(path).isDirectory()
    ? fs
        .readdirSync(path)
        .sort()
        .flatMap((name) => filesUnder(join(path, name)))
    : [path];

/** A library that our code calls `require` for gets a file of its own, so that it is not even parsed until then. */
const onDemandLibraries = {
  name: "on-demand-libraries",
  async resolveId(name, importer, { kind }) {
    if (kind !== "require-call" || name.startsWith("node:") || importer.includes("node_modules")) return null;
    const { id } = await this.resolve(name, importer);
    this.emitFile({ type: "chunk", id, fileName: `${name}.cjs`, preserveSignature: "strict" });
    return { id: `./${name}.cjs`, external: true };
  },
};

/**
 * Loading `node:process` reads each property of `process`. On Windows, reading the title ends Node if its console has
 * none, which is how a hook may be started.
 */
const globalProcess = {
  name: "global-process",
  resolveId(name, _importer, { kind }) {
    if (name !== "node:process") return null;
    return kind === "require-call" ? "\0process.cjs" : "\0process.mjs";
  },
  load: (id) => ({ "\0process.cjs": "module.exports = process;", "\0process.mjs": "export default process;" })[id],
};

/** The one table of routes, taken from the files. Each loads when it is first asked for. */
const routeTable = {
  name: "route-table",
  resolveId: (name) => (name === "virtual:route-table" ? "\0route-table" : null),
  load(id) {
    if (id !== "\0route-table") return null;
    const rows = filesUnder("app")
      .filter((file) => basename(file) === "route.ts")
      .map((file) => {
        const directory = relative("app", dirname(file)).replaceAll(sep, "/");
        return `${JSON.stringify(directory)}: () => import(${JSON.stringify(resolve(file))})`;
      });
    return `export default { ${rows.join(", ")} };`;
  },
};

/** Bundles Node code with its libraries, as CommonJS: Node loads that in half the time of ES modules. */
export function bundleForNode(files, dir) {
  return build({
    input: Object.fromEntries(files.map((file) => [basename(file).replace(/\.\w+$/, ""), file])),
    platform: "node",
    transform: { target: "node20.19" },
    resolve: { mainFields: ["module", "main"] },
    // js-yaml asks for it only to read JavaScript functions, and does without.
    external: ["esprima"],
    makeAbsoluteExternalsRelative: false,
    plugins: [globalProcess, onDemandLibraries, routeTable],
    // gray-matter's JavaScript engine, which `parseYaml` turns off.
    checks: { eval: false },
    output: {
      dir,
      format: "cjs",
      strict: true,
      entryFileNames: "[name].cjs",
      chunkFileNames: "[name]-[hash].cjs",
      comments: false,
      minify: { compress: true, mangle: { keepNames: true } },
    },
  });
}
