import fc from "fast-check";
import { strToU8, type Zippable, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { planRestore } from "@/lib/actions/backup/restore";
import { readBackup } from "@/lib/disk/backup/read-backup";
import { sha256 } from "@/lib/disk/files/look";
import { UserError } from "@/lib/memory/errors";
import { isInside } from "@/lib/memory/paths";

const TEXT = strToU8("A note, long enough to be compressed. ".repeat(4));
const listed = (path: string, bytes = TEXT) => ({ path, sha256: sha256(bytes), mtimeMs: 1_700_000_000_123 });
const folderWith = (changes: object = {}) => ({
  ...{ dir: "memory/app", path: "/old/.claude/projects/-old-app/memory", configDir: "/old/.claude" },
  ...{ role: { kind: "project", project: "/old/app" }, files: [listed("a.md")], ...changes },
});
const manifestWith = (changes: object = {}) => ({
  ...{ format: "memory-dashboard-backup", version: 1, createdAt: "2026-01-02T03:04:05.000Z", home: "/old" },
  ...{ folders: [folderWith()], ...changes },
});
const zipOf = (manifest: unknown = manifestWith(), more: Zippable = {}) =>
  Buffer.from(zipSync({ "manifest.json": strToU8(JSON.stringify(manifest)), "memory/app/a.md": TEXT, ...more }));
const withFolder = (changes: object, more?: Zippable) => zipOf(manifestWith({ folders: [folderWith(changes)] }), more);

/** A zip whose list gives the last entry another size. */
function declaring(size: number, zip = zipOf()) {
  zip.writeUInt32LE(size, zip.lastIndexOf("PK\x01\x02") + 24);
  return zip;
}

describe("refuses, naming the file and the cause,", () => {
  const large = new Uint8Array(9 * 2 ** 20);
  test.each<[string, () => Buffer, RegExp]>([
    ["an empty file", () => Buffer.alloc(0), /it is empty/],
    ["another kind of file", () => Buffer.from(TEXT), /not a zip/],
    ["a cut-off zip", () => zipOf().subarray(0, 200), /damaged: its end is missing/],
    ["another zip", () => Buffer.from(zipSync({ "a.md": TEXT })), /no manifest.json/],
    ["a manifest that is no JSON", () => zipOf({}, { "manifest.json": TEXT }), /not valid JSON/],
    ["a newer format", () => zipOf(manifestWith({ version: 2 })), /newer memory-dashboard/],
    ["a changed file", () => zipOf(undefined, { "memory/app/a.md": strToU8("Other") }), /does not match its hash/],
    ["a missing file", () => withFolder({ files: [listed("b.md")] }), /b.md" is missing/],
    ["an entry that climbs", () => zipOf(undefined, { "memory/../../x.md": TEXT }), /leads out of its folder/],
    ["an absolute entry", () => zipOf(undefined, { "/tmp/x.md": TEXT }), /absolute path/],
    ["one that climbs with a backslash", () => zipOf(undefined, { "..\\x.md": TEXT }), /leads out of its folder/],
    ["a link", () => zipOf(undefined, { l: [TEXT, { os: 3, attrs: 0o120777 * 2 ** 16 }] }), /"l" is a link/],
    ["a path that climbs", () => withFolder({ files: [listed("../a.md")] }), /not a plain path/],
    ["a hidden path", () => withFolder({ files: [listed(".git/config")] }), /not a plain path/],
    ["a slug that climbs", () => withFolder({ role: { kind: "slug", slug: "../.." } }), /role.slug/],
    ["an agent that is a path", () => withFolder({ role: { kind: "user-agent", agent: "a/b" } }), /plain name/],
    [
      "settings posing as instructions",
      () => withFolder({ role: { kind: "instructions" }, files: [listed("settings.json")] }),
      /as an instruction file/,
    ],
    [
      "a file that is also a directory",
      () => withFolder({ files: [listed("a.md"), listed("a.md/b.md")] }, { "memory/app/a.md/b.md": TEXT }),
      /both a file and a directory/,
    ],
    ["an expansion past the limit", () => declaring(2 ** 30), /more than the limit of 256 MB/],
    ["an expansion past the stated size", () => declaring(10), /does not expand to its stated size/],
    [
      "one file past the limit",
      () => withFolder({ files: [listed("a.md", large)] }, { "memory/app/a.md": large }),
      /limit of 8 MB/,
    ],
  ])("%s", (_, zip, cause) => {
    expect(() => readBackup(zip(), "old.zip")).toThrow(new RegExp(`^old.zip cannot be restored: .*${cause.source}`));
  });
});

test("reads a backup that was unpacked and zipped again", () => {
  const manifest = strToU8(`\ufeff${JSON.stringify(manifestWith())}`);
  const zip = zipSync({ top: { "manifest.json": manifest, ".DS_Store": TEXT, "x.md": TEXT, "memory/app/a.md": TEXT } });
  const backup = readBackup(Buffer.from(zip), "again.zip");
  expect(backup.folders[0]?.files).toMatchObject([listed("a.md")]);
  expect(backup.warnings).toEqual(['Ignored, since the manifest does not list it: "top/x.md".']);
});

function orRefusal<T>(attempt: () => T): T | null {
  try {
    return attempt();
  } catch (error) {
    expect(error).toBeInstanceOf(UserError);
    return null;
  }
}

test("damage anywhere gives a refusal or the original content", () => {
  const whole = zipOf();
  const { folders } = readBackup(whole, "whole.zip");
  const edits = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const property = fc.property(edits, fc.option(fc.nat(whole.length)), (changes, length) => {
    const zip = Buffer.from(whole);
    for (const [at, byte] of changes) zip[at] = byte;
    const backup = orRefusal(() => readBackup(zip.subarray(0, length ?? undefined), "fuzz.zip"));
    if (backup) expect(backup.folders).toEqual(folders);
  });
  fc.assert(property, { seed: 5, numRuns: 5000 });
});

test("no manifest makes a plan that writes outside memory folders and instruction files", () => {
  const home = createHome();
  const { dir } = home.project("app", { "a.md": "Mine.\n" });
  home.write("Documents/letter.md", "Dear");
  const workspace = openWorkspace(home);
  const mostly = <T>(usual: fc.Arbitrary<T>) => fc.oneof({ weight: 20, arbitrary: usual }, fc.jsonValue());
  const places = [home.dir, home.config, dir, `${dir}/../..`, home.path("Documents"), `${home.dir}/${"x".repeat(300)}`];
  const place = mostly(fc.constantFrom(...places, "C:\\Users\\a\\app", "/old/\ud800"));
  const name = mostly(fc.constantFrom("a", "-a", "..", "rules", "__proto__", "x".repeat(255)));
  const paths = ["a.md", "MEMORY.md", "CLAUDE.md", "rules/a.md", "settings.json", "constructor"];
  const role = fc.record({
    kind: mostly(fc.constantFrom("project", "slug", "user-agent", "agent", "folder", "instructions")),
    ...{ project: place, slug: name, agent: name, scope: fc.constantFrom("project", "local") },
  });
  const files = mostly(fc.subarray(paths, { maxLength: 2 }).map((some) => some.map((path) => listed(path))));
  const entries = Object.fromEntries(paths.map((path) => [`memory/app/${path}`, TEXT]));
  const allowed = /^(?:projects\/[^/]+\/memory\/|agent-memory\/[^/]+\/|memory\/|CLAUDE\.md$|rules\/a\.md$)/;

  let written = 0;
  const property = fc.property(fc.record({ role: mostly(role), path: place, configDir: place, files }), (folder) => {
    const backup = orRefusal(() => readBackup(withFolder(folder, entries), "fuzz.zip"));
    const restore = backup && orRefusal(() => planRestore(workspace, backup, { mappings: [] }));
    for (const { file } of restore?.plan.steps ?? []) {
      written++;
      const inside = file.slice((isInside(dir, file) ? dir : home.config).length + 1).replaceAll("\\", "/");
      expect(isInside(dir, file) || isInside(home.config, file), file).toBe(true);
      expect(inside).toMatch(isInside(dir, file) ? /^\.claude\/agent-memory(?:-local)?\/[^/]+\// : allowed);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 1000 });
  expect(written).toBeGreaterThan(200);
});

test("a repository that keeps its memory in the config directory does not let a backup write settings", () => {
  const home = createHome();
  const { dir } = home.project("app");
  home.write("code/app/.claude/settings.json", '{"autoMemoryDirectory":"~/.claude"}');
  const files = [listed("settings.json"), listed("commands/go.md")];
  const entries = Object.fromEntries(files.map(({ path }) => [`memory/app/${path}`, TEXT]));
  const backup = readBackup(withFolder({ role: { kind: "project", project: dir }, files }, entries), "old.zip");
  const { plan, instructions } = planRestore(openWorkspace(home), backup, { mappings: [] });
  expect(plan.steps.map(({ file }) => file)).toEqual([home.path(".claude/commands/go.md")]);
  expect(instructions).toEqual([home.path(".claude/commands/go.md")]);
});
