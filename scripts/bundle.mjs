import fs from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

export const filesUnder = (path) =>
  fs.statSync(path).isDirectory()
    ? fs
        .readdirSync(path)
        .sort()
        .flatMap((name) => filesUnder(join(path, name)))
    : [path];

/** Bundles Node code with its libraries. Workers go beside the other chunks, where the code looks for them. */
export const bundleForNode = (entries, outdir) =>
  build({
    entryPoints: [...entries, ...filesUnder("lib").filter((file) => file.endsWith(".worker.ts"))],
    entryNames: "[name]",
    outdir,
    bundle: true,
    splitting: true,
    minifyWhitespace: true,
    minifySyntax: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    mainFields: ["module", "main"],
    // Some bundled libraries are CommonJS and call `require`.
    banner: {
      js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
    },
    logLevel: "warning",
    metafile: true,
  });
