import type { IncomingMessage, ServerResponse } from "node:http";
import { ERROR_STATUS, messageOf, UserError } from "@/lib/memory/errors";
import { formatBytes, LIMITS } from "@/lib/memory/limits";

export const contentSecurityPolicy = (scripts = "") =>
  [
    "default-src 'none'",
    `script-src 'self' ${scripts}`.trim(),
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; ");

export function setGuardHeaders(response: ServerResponse): void {
  response.setHeader("Content-Security-Policy", contentSecurityPolicy());
  response.setHeader("X-Frame-Options", "DENY");
  response.setHeader("X-Content-Type-Options", "nosniff");
  response.setHeader("X-DNS-Prefetch-Control", "off");
  response.setHeader("Referrer-Policy", "same-origin");
  response.setHeader("Cross-Origin-Resource-Policy", "same-origin");
  response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
  response.setHeader("Cache-Control", "no-store");
}

export function sendJson(response: ServerResponse, body: unknown, status = 200): void {
  response.writeHead(status, { "Content-Type": "application/json; charset=utf-8" }).end(JSON.stringify(body));
}

export function sendError(response: ServerResponse, error: unknown): void {
  const isExpected = error instanceof UserError;
  if (!isExpected) console.error(error);
  if (response.headersSent) {
    response.destroy();
    return;
  }
  const code = isExpected ? error.code : "internal";
  sendJson(response, { error: { code, message: messageOf(error) } }, isExpected ? ERROR_STATUS[error.code] : 500);
}

/** Refuses at once past the limit, and lets the rest drain so that the sender can read the refusal. */
export function readBody(request: IncomingMessage, limit: number = LIMITS.requestBytes): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let received = 0;
    request.on("data", (chunk: Buffer) => {
      received += chunk.length;
      if (Math.max(received, Number(request.headers["content-length"] ?? 0)) <= limit) chunks.push(chunk);
      else {
        chunks.length = 0;
        reject(
          new UserError("too-large", `The request is over the limit of ${formatBytes(limit)}. Nothing was changed.`),
        );
      }
    });
    request.on("end", () => resolve(Buffer.concat(chunks)));
    request.on("error", () => reject(new UserError("bad-request", "The request ended early.")));
  });
}

export async function readJson(request: IncomingMessage): Promise<unknown> {
  const body = await readBody(request);
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(body));
  } catch {
    throw new UserError("bad-request", "The body is not valid JSON in UTF-8.");
  }
}
