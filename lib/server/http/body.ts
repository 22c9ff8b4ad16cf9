import type { z } from "zod";
import { UserError } from "@/lib/memory/errors";
import { formatBytes, LIMITS } from "@/lib/memory/limits";
import { parse } from "@/lib/server/define";

/** Refuses as soon as the request is known to be past the limit. */
export async function readBody(request: Request, limit: number = LIMITS.requestBytes): Promise<Buffer> {
  const tooLarge = () =>
    new UserError("too-large", `The request is over the limit of ${formatBytes(limit)}. Nothing was changed.`);
  if (Number(request.headers.get("content-length")) > limit) throw tooLarge();

  const chunks: Uint8Array[] = [];
  let received = 0;
  try {
    // Cancelling would drop the connection before the sender has read the refusal.
    for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
      received += chunk.length;
      if (received > limit) break;
      chunks.push(chunk);
    }
  } catch {
    throw new UserError("bad-request", "The request ended early.");
  }
  if (received > limit) throw tooLarge();
  return Buffer.concat(chunks);
}

export async function readJson(request: Request): Promise<unknown> {
  const body = await readBody(request);
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(body));
  } catch {
    throw new UserError("bad-request", "The body is not valid JSON in UTF-8.");
  }
}

export const readValid = async <Schema extends z.ZodType>(request: Request, schema: Schema) =>
  parse(schema, await readJson(request));
