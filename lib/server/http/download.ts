import type { ServerResponse } from "node:http";

const percentEncoded = (text: string) =>
  [...Buffer.from(text)]
    .map((byte) =>
      /[\w.-]/.test(String.fromCharCode(byte)) ? String.fromCharCode(byte) : `%${byte.toString(16).padStart(2, "0")}`,
    )
    .join("");

/** Sends a file to save. Its name comes from the user's own, so nothing of it reaches the header unescaped. */
export function sendDownload(response: ServerResponse, name: string, type: string, body: Uint8Array | string): void {
  const disposition = `attachment; filename="${name.replace(/[^\w.-]/g, "_")}"; filename*=UTF-8''${percentEncoded(name)}`;
  const length = Buffer.byteLength(body);
  response
    .writeHead(200, { "Content-Type": type, "Content-Disposition": disposition, "Content-Length": length })
    .end(body);
}
