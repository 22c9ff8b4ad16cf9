import { basename, dirname, join, sep } from "node:path";
import {
  type Change,
  type ChangedFile,
  type FileContent,
  linksIn as folderLinksIn,
  type KnownState,
  type Plan,
  type Step,
} from "@/lib/changes/plan";
import { presentPathOf } from "@/lib/changes/restore/moves";
import type { StoredHistory } from "@/lib/changes/restore/versions";
import { UserError } from "@/lib/memory/errors";
import { pointerOf } from "@/lib/memory/index/entries";
import { textWithContext } from "@/lib/memory/index/excerpt";
import { descendantsOf, type IndexNode, parseIndex, textOf } from "@/lib/memory/index/tree";
import { INDEX_NAME } from "@/lib/memory/model";
import { decode, toLf } from "@/lib/memory/text/text";
import { mapInSteps, type Steps } from "@/lib/memory/util/steps";
import { mergeBack, overlapIn } from "./merge-back";
import { withoutSyncedFiles } from "./synced";

type Recorded = Omit<ChangedFile, "before" | "after"> & { before: KnownState | null; after: KnownState | null };

export interface Disk {
  read(file: string): FileContent | null;
  /** Whether a file is one that others add their own lines to: an index or an instruction file. */
  isShared(file: string): boolean;
}

function recordedFiles({ files }: Change): Recorded[] {
  for (const { file, before, after } of files) {
    if (typeof before !== "string" && typeof after !== "string") continue;
    const why = before === "purged" || after === "purged" ? "was purged from history" : "is not known";
    throw new UserError("unreadable", `This change cannot be undone: a version of ${file} ${why}.`);
  }
  return files as Recorded[];
}

/**
 * What stays of a shared file that the change created, now that others have added to it. An index turns off the client's
 * own list of notes and a CLAUDE.md turns off AGENTS.md, so the entries and imports that make up for that must stay.
 */
function keptOfCreated(file: string, bytes: Uint8Array, created: Set<string>): Uint8Array {
  const { root } = parseIndex(toLf(decode(bytes)?.text ?? ""));
  const stays = (node: IndexNode) => {
    const target = pointerOf(node)?.link.target;
    if (basename(file) !== INDEX_NAME) return textOf(node).startsWith("@");
    return (
      target !== undefined && !created.has(join(dirname(file), decodeURI(target.replace(/%(?![\da-f]{2})/gi, "%25"))))
    );
  };
  return new TextEncoder().encode(textWithContext(descendantsOf(root).filter(stays), root));
}

/** The steps that take one change back, given each file as it is now. */
function* stepsBack(change: Change, history: StoredHistory, disk: Disk): Steps<Step[]> {
  const files = recordedFiles(change);
  const created = new Set(files.flatMap(({ file, before }) => (before ? [] : file)));
  const origins = new Map(files.flatMap((entry) => (entry.movedTo ? [[entry.movedTo, entry] as const] : [])));
  const links = folderLinksIn(change);
  const bytesOf = (state: KnownState | null) => (state ? history.readBlob(state.version) : new Uint8Array());

  const exactly = ({ file, before, after }: Recorded): Step => {
    const write = before && { ...before, bytes: history.readBlob(before.version) };
    // The folder that a link led to lives on, so the link is nothing for the trash.
    const movedTo = write ? undefined : (origins.get(file)?.file ?? (after?.relative ? after.link : undefined));
    return { file, expected: after?.version ?? null, expectedLink: after?.link, write, movedTo };
  };
  /** For a note that the change moved and someone has edited since: it goes back with those edits. */
  const carriedBack = new Map<string, Step["write"]>();

  const stepFor = (entry: Recorded): Step[] => {
    const { before, after } = entry;
    // A link, and what lies beneath one, cannot be merged. Applying checks them.
    if (links.some((link) => entry.file === link || entry.file.startsWith(link + sep))) return [exactly(entry)];
    let { file } = entry;
    let now = disk.read(file);
    if (now?.version === after?.version) return [exactly(entry)];
    const origin = created.has(file) ? origins.get(file) : undefined;
    if (!now && before && after) {
      file = presentPathOf(history.changes, change.id, file);
      now = disk.read(file);
    }
    if (now?.version === before?.version && !origin) return [];
    if (!now) throw overlapIn(entry.file, "has been moved or deleted since");

    const expected = now.version;
    if (origin) {
      carriedBack.set(origin.file, mergeBack(file, bytesOf(origin.before), bytesOf(after), now));
      return [{ file, expected, write: null, movedTo: origin.file }];
    }
    if (!before && !disk.isShared(file)) throw overlapIn(file, "has been edited since it was created");
    if (!after && !disk.isShared(file)) throw overlapIn(file, "is there again, with other text");
    const old = before ? bytesOf(before) : keptOfCreated(file, bytesOf(after), created);
    return [{ file, expected, write: mergeBack(file, old, bytesOf(after), now) }];
  };
  const steps = yield* mapInSteps(files, stepFor);
  return steps.flat().map((step) => ({ ...step, write: carriedBack.get(step.file) ?? step.write }));
}

/**
 * One plan that takes changes back, newest first, and keeps what was done to their files later. A file that nobody has
 * touched since gets its exact bytes and mtime back. Redo is the undo of an undo.
 */
export function* takeBack(changes: [Change, ...Change[]], history: StoredHistory, disk: Disk): Steps<Plan> {
  const steps = new Map<string, Step>();
  const read = (file: string) => {
    const write = steps.get(file)?.write;
    return write === undefined ? disk.read(file) : write && ({ version: "", ...write } as FileContent);
  };
  const notices: string[] = [];
  for (const recorded of changes) {
    const { change, notices: own } = withoutSyncedFiles(recorded);
    notices.push(...own);
    for (const step of (yield* stepsBack(change, history, { ...disk, read })).reverse()) {
      const first = steps.get(step.file) ?? step;
      steps.set(step.file, { ...step, expected: first.expected, expectedLink: first.expectedLink });
    }
  }
  const [latest, ...earlier] = changes;
  const [, verb, rest] = /^(?:(Undo|Redo): )?(.*)$/s.exec(latest.summary) ?? [];
  return {
    summary: `${verb === "Undo" ? "Redo" : "Undo"}: ${rest}`,
    steps: [...steps.values()]
      .filter(({ write, expected }) => write || expected !== null)
      .sort((a, b) => Number(!a.write) - Number(!b.write)),
    notices,
    allowed: [...steps.keys()],
    dirs: changes.flatMap(({ formerDirs = [] }) => formerDirs),
    pruneDirs: changes.flatMap(({ createdDirs = [] }) => createdDirs),
    undoes: latest.id,
    alsoUndoes: earlier.length ? earlier.map(({ id }) => id) : undefined,
    rearranges: latest.rearranges,
  };
}
