import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { inTurns } from "@/lib/disk/in-slices";
import { entriesInSteps } from "@/lib/memory/index/entries";
import { reachInSteps } from "@/lib/memory/index/reach";
import type { Folder, Model, Project } from "@/lib/memory/model";
import type { Steps } from "@/lib/memory/util/steps";
import { type FolderView, folderView, type ProjectView, projectView, type Row, rowsOf } from "./views";

const MOST_REMOVALS = 5000;

export interface Delta<View> {
  changed: View[];
  removed: string[];
}

/** The views of one kind of model object, each with the revision at which it last changed. */
class Table<Source extends { id: string }, View> {
  private readonly sources = new Map<string, { source: Source; keys: string[] }>();
  private readonly views = new Map<string, { view: View; revision: number }>();
  readonly removals = new Map<string, number>();

  constructor(
    private readonly viewsOf: (source: Source) => Iterable<View>,
    private readonly keyOf: (view: View) => string,
  ) {}

  *update(sources: Source[], revision: number): Steps {
    const remove = (key: string) => this.views.delete(key) && this.removals.set(key, revision);
    const ids = new Set(sources.map(({ id }) => id));
    for (const [id, { keys }] of this.sources) if (!ids.has(id) && this.sources.delete(id)) keys.forEach(remove);

    for (const source of sources) {
      const old = this.sources.get(source.id);
      if (old?.source === source) continue;
      const fresh = new Map<string, View>();
      for (const view of this.viewsOf(source)) {
        fresh.set(this.keyOf(view), view);
        yield;
      }
      for (const key of old?.keys ?? []) if (!fresh.has(key)) remove(key);
      for (const [key, view] of fresh) {
        const known = this.views.get(key);
        if (!known || !isDeepStrictEqual(known.view, view)) this.views.set(key, { view, revision });
        this.removals.delete(key);
        yield;
      }
      this.sources.set(source.id, { source, keys: [...fresh.keys()] });
    }
  }

  since(revision: number): Delta<View> {
    return {
      changed: [...this.views.values()].filter((entry) => entry.revision > revision).map(({ view }) => view),
      removed: revision ? [...this.removals].filter(([, at]) => at > revision).map(([key]) => key) : [],
    };
  }
}

/** Lets a page keep a copy of the views by asking only for what changed since its cursor. */
export class Replica {
  private epoch = randomUUID();
  private revision = 0;
  private model: Model | undefined;
  private readonly projects = new Table<Project, ProjectView>(
    (project) => [projectView(project)],
    ({ id }) => id,
  );
  private readonly folders = new Table<Folder, FolderView>(
    (folder) => [folderView(folder)],
    ({ id }) => id,
  );
  private readonly rows = new Table<Folder, Row>(rowsOf, ({ key }) => key);

  private lastTurn: Promise<unknown> = Promise.resolve();

  /** Pages take turns, so that none is answered from tables that are half updated. */
  since(currentModel: () => Model, cursor: string | null) {
    const turn = this.lastTurn.then(async () => {
      const model = currentModel();
      if (model !== this.model) await inTurns(this.update(model));
      return this.changesSince(cursor);
    });
    this.lastTurn = turn.then(
      () => {},
      () => {},
    );
    return turn;
  }

  private changesSince(cursor: string | null) {
    const [epoch, revision] = cursor?.split(":") ?? [];
    const from = epoch === this.epoch ? Number(revision) : 0;
    return {
      cursor: `${this.epoch}:${this.revision}`,
      /** True when this is everything, and the page must drop what it had. */
      whole: from === 0,
      projects: this.projects.since(from),
      folders: this.folders.since(from),
      rows: this.rows.since(from),
    };
  }

  private *update(model: Model): Steps {
    const seen = new Set(this.model?.folders);
    this.model = model;
    this.revision++;
    for (const folder of model.folders) {
      if (seen.has(folder)) continue;
      // The views ask for each of these all at once, which in a large folder takes long.
      if (folder.index) yield* entriesInSteps(folder.index);
      yield* reachInSteps(folder);
    }
    yield* this.projects.update(model.projects, this.revision);
    yield* this.folders.update(model.folders, this.revision);
    yield* this.rows.update(model.folders, this.revision);
    const tables = [this.projects, this.folders, this.rows];
    if (tables.every(({ removals }) => removals.size < MOST_REMOVALS)) return;
    for (const { removals } of tables) removals.clear();
    this.epoch = randomUUID();
  }
}
