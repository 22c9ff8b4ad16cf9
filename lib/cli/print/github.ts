// Findings as workflow commands, which GitHub Actions shows on the lines of a pull request.
import { dirname } from "node:path";
import type { Finding } from "@/lib/audit/finding";
import { pathIn } from "@/lib/changes/folder-file";
import { realPath } from "@/lib/disk/files/look";
import { checkoutFinder } from "@/lib/disk/git/checkout-files";
import { print } from "./terminal";

const COMMANDS = { error: "error", warning: "warning", info: "notice" };

/** A line break would end the command, and let a note's words begin another. */
const asData = (text: string) => text.replace(/[%\r\n]/g, encodeURIComponent);
const asProperty = (text: string) => text.replace(/[%\r\n:,]/g, encodeURIComponent);

export function printAnnotations(findings: Finding[]): void {
  const checkoutOf = checkoutFinder();
  for (const { rule, severity, file, line, message, why } of findings) {
    const real = realPath(file);
    const checkout = checkoutOf(dirname(real));
    const path = checkout ? pathIn(checkout, real) : file;
    const properties = [`file=${asProperty(path)}`, ...(line ? [`line=${line}`] : []), `title=${rule}`];
    // The job's log shows the message alone, so that names the place too.
    const text = `${path}${line ? `:${line}` : ""}: ${message}\n${why}`;
    print(`::${COMMANDS[severity]} ${properties.join(",")}::${asData(text)}`);
  }
}
