import { request } from "@/components/data/api";

const SAVE_MS = 60_000;

/** Has the browser save what a route sends, under the name it gives. A plain link could not carry the token. */
export async function download(route: string, body: unknown): Promise<{ name: string; headers: Headers }> {
  const response = await request(`/api/ui/${route}`, { method: "POST", body: JSON.stringify(body) });
  const { headers } = response;
  const name = decodeURIComponent(headers.get("Content-Disposition")?.split("UTF-8''")[1] ?? route);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVE_MS);
  return { name, headers };
}
