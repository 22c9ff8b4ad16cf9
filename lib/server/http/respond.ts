import { ERROR_STATUS, messageOf, UserError } from "@/lib/memory/errors";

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

export const GUARD_HEADERS = {
  "Content-Security-Policy": contentSecurityPolicy(),
  "X-Frame-Options": "DENY",
  "X-Content-Type-Options": "nosniff",
  "X-DNS-Prefetch-Control": "off",
  "Referrer-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cache-Control": "no-store",
};

export function errorAnswer(error: unknown) {
  const isExpected = error instanceof UserError;
  if (!isExpected) console.error(error);
  return {
    status: isExpected ? ERROR_STATUS[error.code] : 500,
    body: { error: { code: isExpected ? error.code : "internal", message: messageOf(error) } },
  };
}

const percentEncoded = (text: string) =>
  [...Buffer.from(text)]
    .map((byte) =>
      /[\w.-]/.test(String.fromCharCode(byte)) ? String.fromCharCode(byte) : `%${byte.toString(16).padStart(2, "0")}`,
    )
    .join("");

/** A file to save. Its name comes from the user's own, so nothing of it reaches the header unescaped. */
export function download(name: string, type: string, body: Uint8Array | string): Response {
  const disposition = `attachment; filename="${name.replace(/[^\w.-]/g, "_")}"; filename*=UTF-8''${percentEncoded(name)}`;
  const length = String(Buffer.byteLength(body));
  return new Response(body as BodyInit, {
    headers: { "Content-Type": type, "Content-Disposition": disposition, "Content-Length": length },
  });
}
