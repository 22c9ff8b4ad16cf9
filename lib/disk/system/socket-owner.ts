import { readFileSync } from "node:fs";
import { isPlainLinux } from "./system";

/** Whether a loopback connection comes from another account. Only Linux tells; elsewhere, and under WSL, false. */
export function isFromAnotherAccount(clientPort: number, serverPort: number): boolean {
  if (!isPlainLinux()) return false;
  const suffix = (port: number) => `:${port.toString(16).toUpperCase().padStart(4, "0")}`;
  return ["/proc/net/tcp", "/proc/net/tcp6"].some((table) => {
    try {
      return readFileSync(table, "utf8")
        .split("\n")
        .map((line) => line.trim().split(/\s+/))
        .filter(([, local, remote]) => local?.endsWith(suffix(clientPort)) && remote?.endsWith(suffix(serverPort)))
        .some(([, , , state, , , , uid]) => state === "01" && Number(uid) !== process.getuid?.());
    } catch {
      return false;
    }
  });
}
