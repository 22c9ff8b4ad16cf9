import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { extname, join, sep } from "node:path";
import { contentSecurityPolicy } from "./respond";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

export type PageHandler = (request: IncomingMessage, response: ServerResponse, path: string) => unknown;

/** Serves the pages that `next build` exported. They hold no user data, and only files on this list can be named. */
export function exportedPages(dir: string): PageHandler {
  let files: Map<string, string> | undefined;
  return (_request, response, path) => {
    files ??= new Map(readdirSync(dir, { recursive: true, encoding: "utf8" }).map((file) => [addressOf(file), file]));
    const page = path === "/" ? "/index" : path.replace(/\/$/, "");
    const found = [`${page}.html`, path].find((name) => files?.has(name) && extname(name) in TYPES);
    const file = found ?? "/404.html";
    const content = readFileSync(join(dir, files.get(file) ?? file));
    if (file.endsWith(".html"))
      response.setHeader("Content-Security-Policy", contentSecurityPolicy(inlineScriptHashes(content)));
    if (file.startsWith("/_next/static/")) response.setHeader("Cache-Control", "public, max-age=31536000, immutable");
    // Or the browser asks for it again at every change of address.
    if (file === "/icon.svg") response.setHeader("Cache-Control", "public, max-age=86400");
    response.writeHead(found ? 200 : 404, { "Content-Type": TYPES[extname(file)] }).end(content);
  };
}

/** A build made on Windows writes the prefetch `__next.notes.__PAGE__.txt` as `__next.notes/__PAGE__.txt`. */
const addressOf = (file: string) =>
  `/${file.replaceAll(sep, "/")}`.replace(/(?<=\/)__next\..*/, (name) => name.replaceAll("/", "."));

const inlineScriptHashes = (html: Buffer) =>
  [...html.toString().matchAll(/<script(?![^>]* src=)[^>]*>(.*?)<\/script>/gs)]
    .map(([, script = ""]) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`)
    .join(" ");
