// All that differs between Linux, macOS and Windows. No other module asks which system it runs on.
import { execFileSync, type SpawnOptions } from "node:child_process";
import { readFileSync, readlinkSync, realpathSync } from "node:fs";
import { extname, join, relative } from "node:path";
import { slugOf } from "@/lib/memory/client/slug";
import { isInside } from "@/lib/memory/paths";

export const isWindows = () => process.platform === "win32";
const isMacos = () => process.platform === "darwin";
export const isWsl = () => process.platform === "linux" && Boolean(process.env.WSL_DISTRO_NAME);

/** Linux itself: under WSL, Windows shares the disks and the loopback address. */
export const isPlainLinux = () => process.platform === "linux" && !isWsl();

/** Under WSL, what Windows writes to one of its own drives raises no event. */
export const isSilentDrive = (real: string) => isWsl() && /^\/mnt\/[a-z](?:$|\/)/.test(real);

/** Whether `memory.md` opens `MEMORY.md`, as it does on the disks that macOS and Windows come with. */
export const ignoresCase = () => isWindows() || isMacos();

/** Equal for two names or absolute paths that the system takes for one. Links are not followed. */
export function pathKey(path: string): string {
  if (isWindows()) return path.replaceAll("/", "\\").toLowerCase();
  return isMacos() ? path.normalize("NFC").toLowerCase() : path;
}

export const isSamePath = (a: string, b: string) => pathKey(a) === pathKey(b);

/** The real path of something that exists, as the client spells it: a mapped or `subst` drive keeps its letter. */
export function resolveLinks(path: string): string {
  const real = realpathSync.native(path);
  const drive = driveOf(path);
  return drive && isInside(drive.real, real) ? join(drive.root, relative(drive.real, real)) : real;
}

/** One spelling for a real path, by whichever drive letter it was reached. */
export function behindDrive(path: string): string {
  const drive = driveOf(path);
  return drive ? join(drive.real, path.slice(drive.root.length)) : path;
}

function driveOf(path: string): { root: string; real: string } | null {
  if (!isWindows() || !/^[a-z]:[\\/]/i.test(path)) return null;
  const root = `${path.charAt(0).toUpperCase()}:\\`;
  try {
    return { root, real: realpathSync.native(root) };
  } catch {
    return null;
  }
}

/** Whether a part of the path looks like an 8.3 short name, such as `PROGRA~1`. */
export const hasShortName = (path: string) => isWindows() && /[\\/][^\\/~]{1,6}~\w/.test(path);

/** The slug that the client gives a real path. On macOS it first composes the accents that Finder stores apart. */
export const clientSlug = (root: string) => slugOf(isMacos() ? root.normalize("NFC") : root);

/** The ways in which a client may have spelt a name or path: older ones on macOS left accents apart. */
export const spellingsOf = (path: string) =>
  isMacos() ? [...new Set([path.normalize("NFC"), path, path.normalize("NFD")])] : [path];

/** Every slug that a real path may have, `clientSlug` first. */
export const possibleSlugs = (root: string) => [...new Set(spellingsOf(root).map(slugOf))];

/** Where an organisation puts `managed-settings.json`, `managed-settings.d/`, `CLAUDE.md` and `.claude/rules/`. */
export function managedDir(): string {
  if (isWindows()) return "C:\\Program Files\\ClaudeCode";
  return isMacos() ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";
}

/** The files that a program's path may stand for: on Windows, `code` is `code.cmd`. */
export function programFiles(path: string): string[] {
  const endings = [".exe", ".com", ".cmd", ".bat"];
  if (!isWindows() || endings.includes(extname(path).toLowerCase())) return [path];
  return endings.map((ending) => path + ending);
}

/** How to start a program that outlives us. */
export function launchOf(program: string, args: string[]): { program: string; args: string[]; options: SpawnOptions } {
  if (!isWindows() || !/\.(?:cmd|bat)$/i.test(program)) return { program, args, options: { detached: true } };
  // Only cmd.exe runs a batch file. It expands a variable once, so in quotes the `&` and `%` of a name stay text.
  const words = Object.fromEntries([program, ...args].map((word, n) => [`MEMORY_DASHBOARD_WORD_${n}`, word]));
  const line = Object.keys(words).map((name) => `"%${name}%"`);
  return {
    program: join(process.env.SystemRoot ?? "C:\\Windows", "System32", "cmd.exe"),
    args: ["/d", "/v:off", "/s", "/c", `"${line.join(" ")}"`],
    options: { env: { ...process.env, ...words }, windowsVerbatimArguments: true, windowsHide: true },
  };
}

/** A path as one word of a command that the user will paste into a shell. */
export function shellWord(path: string): string {
  if (isWindows()) return `"${path}"`;
  return /^[\w/.@+-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

/** Windows will not replace or remove a file that another program has open, and calls that a lack of permission. */
export function mayBeHeldOpen(error: unknown): boolean {
  const { code = "", syscall = "" } = (error ?? {}) as NodeJS.ErrnoException;
  return isWindows() && ["EPERM", "EBUSY", "EACCES"].includes(code) && ["rename", "unlink", "rm"].includes(syscall);
}

/** What a program of the system prints, or nothing if it fails. */
function outputOf(file: string, args: string[]): string {
  const env = { ...process.env, LC_ALL: "C", TZ: "UTC" };
  const cwd = join(process.execPath, "..");
  try {
    return execFileSync(file, args, { encoding: "utf8", stdio: "pipe", timeout: 10_000, windowsHide: true, env, cwd });
  } catch {
    return "";
  }
}

/** Linux only: the boot and container in which our process ids hold, and the tick at which this process began. */
export function birthOf(pid: number): { space: string; tick: string } | null {
  try {
    const space = readFileSync("/proc/sys/kernel/random/boot_id", "utf8") + readlinkSync("/proc/self/ns/pid");
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return { space, tick: fields[0] === "Z" ? "ended" : (fields[19] ?? "") };
  } catch {
    return null;
  }
}

/** When a process began by the clock, or NaN if the system will not say. It starts a program, so ask rarely. */
export function startTimeOf(pid: number): number {
  if (!isWindows()) return Date.parse(outputOf("/bin/ps", ["-o", "lstart=", "-p", `${pid}`]).replace("\n", " UTC"));
  const script = `(Get-Process -Id ${pid}).StartTime.ToUniversalTime().ToString('o')`;
  return Date.parse(outputOf("powershell.exe", ["-NoProfile", "-Command", script]).trim());
}

const REMOTE_TYPE =
  /^(?:nfs4?|cifs|smb\w*|afpfs|webdav|afs|ceph|lustre|9p|drvfs|virtiofs|vboxsf|prl_fs|autofs|(?:mac|osx)?fuse(?:\..+)?)$/;

/** The mounts that another machine or program serves, found without touching them. */
export function listRemoteMounts(): { path: string; automounts: boolean }[] {
  if (isWindows()) {
    const mapped = outputOf("reg.exe", ["query", "HKCU\\Network"]).matchAll(/\\Network\\([a-z])\s*$/gim);
    return [...mapped].map(([, letter]) => ({ path: `${letter}:\\`, automounts: false }));
  }
  // Of two mounts at one path the later one counts, such as the disk that an automounter has put there.
  const types = new Map(isMacos() ? macosMounts() : linuxMounts());
  // A slow root or /proc is nothing that we could work around.
  const remote = [...types].filter(
    ([path, type]) => REMOTE_TYPE.test(type) && !/^\/(?:$|proc\/|sys\/|dev\/)/.test(path),
  );
  return remote.map(([path, type]) => ({ path, automounts: type === "autofs" }));
}

type Mount = [path: string, type: string];

/** A line is `//ana@nas/code on /Volumes/code (smbfs, nodev)`. */
function macosMounts(): Mount[] {
  const lines = outputOf("/sbin/mount", []).matchAll(/ on (\/.*) \(([^,)]+)[^(]*\)$/gm);
  return [...lines].map(([, path = "", type = ""]) => [path, type]);
}

/** A line is `nas:/code /mnt/my\040code nfs4 rw 0 0`. */
function linuxMounts(): Mount[] {
  const unescaped = (path: string) =>
    path.replace(/\\([0-7]{3})/g, (_, code) => String.fromCharCode(Number(`0o${code}`)));
  try {
    const lines = readFileSync("/proc/self/mounts", "utf8").matchAll(/^\S* (\S+) (\S+)/gm);
    return [...lines].map(([, path = "", type = ""]) => [unescaped(path), type]);
  } catch {
    return [];
  }
}

/** A command that looks a path up, and ends when told to even if the lookup is stuck where no signal reaches. */
export function lookupCommand(path: string): { file: string; args: string[] } {
  if (isWindows()) return { file: process.execPath, args: ["-e", "fs.existsSync(process.argv[1])", path] };
  return { file: "/bin/sh", args: ["-c", `trap 'kill -9 $!; exit' TERM INT HUP; test -e "$0" & wait`, path] };
}
