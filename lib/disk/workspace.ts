import type { Change, Plan } from "@/lib/changes/plan";
import { PlanBuilder } from "@/lib/changes/plan-builder";
import { messageOf } from "@/lib/memory/errors";
import { linkedFilesOf } from "@/lib/memory/lookup";
import type { Folder, Model } from "@/lib/memory/model";
import { atOnce, type Steps } from "@/lib/memory/util/steps";
import { applyPlan, type OnProgress } from "./apply/apply";
import { recover } from "./apply/settle";
import { checkTargets, checkTargetsInSteps } from "./apply/targets";
import { type Environment, refuseIfReadOnly } from "./environment";
import { selfAndParents } from "./files/look";
import { readContent } from "./files/read-file";
import { History } from "./history/history";
import { inTurns } from "./in-slices";
import { readFolder } from "./model/read-folder";
import { keepIfSame, type Outline, readModel, readNotes, readOutline } from "./model/read-model";
import { moveDrafts } from "./state/drafts";
import { Lock } from "./state/lock";
import { State } from "./state/state";
import { relyOn } from "./system/mounts";

const SLICED_TRIES = 3;

/** The model, kept current, and the one way to change the files behind it. Commands and the server share it. */
export class Workspace {
  readonly state: State;
  readonly history: History;
  readonly lock: Lock;
  /** Things the user must be told, such as a change that a crash interrupted. */
  readonly notices: string[] = [];
  private current: Model | undefined;
  /** How often the model has been brought up to date. */
  private looks = 0;
  /** While a plan is applied: the paths reported meanwhile. Catching up with each batch would cost the square of its size. */
  private putOff: string[] | null = null;
  private readonly listeners = new Set<(model: Model, previous: Model) => void>();

  constructor(readonly env: Environment) {
    relyOn([env.home, env.stateDir]);
    this.state = new State(env.stateDir);
    this.history = new History(this.state);
    this.lock = new Lock(this.state);
  }

  get model(): Model {
    this.current ??= atOnce(readModel(this.env, this.state));
    return this.current;
  }

  /** The first half of reading the model without holding a server up. */
  outline(): Promise<Outline> {
    return inTurns(readOutline(this.env, this.state));
  }

  /** The second half. `model` is never half read: asked for before this ends, it reads everything itself. */
  async fillIn(outline: Outline, onFolder: (folder: Folder) => void): Promise<void> {
    const model = await inTurns(readNotes(outline, onFolder));
    this.current ??= model;
  }

  onChange = (listener: (model: Model, previous: Model) => void) => void this.listeners.add(listener);

  /** Finds projects and folders again, and re-reads the files that changed. */
  rescan(): void {
    this.replace(atOnce(readModel(this.env, this.state, this.current)));
  }

  /** As `rescan`, with requests answered meanwhile. It starts again if one of them brought newer news of the disk. */
  rescanInSlices(): Promise<void> {
    return inTurns(this.rescanInSteps());
  }

  *rescanInSteps(): Steps {
    for (let tries = 0; tries < SLICED_TRIES; tries++) {
      const { looks } = this;
      const model = yield* readModel(this.env, this.state, this.current);
      if (looks === this.looks) return this.replace(model);
    }
    this.rescan();
  }

  /** Catches up with changes to these paths; `rediscover` when projects, settings or instructions may have changed. */
  refresh(paths: string[], { rediscover = false } = {}): void {
    if (this.putOff && !rediscover) {
      for (const path of paths) this.putOff.push(path);
      return;
    }
    const stale = new Set(paths);
    const touched = new Set([...stale].flatMap(selfAndParents));
    const isTouched = (folder: Folder) =>
      touched.has(folder.path) ||
      folder.aliases.some((alias) => touched.has(alias)) ||
      linkedFilesOf(folder).some(({ realFile }) => stale.has(realFile));
    const model = rediscover ? atOnce(readModel(this.env, this.state, this.model, { restat: false })) : this.model;
    const folders = model.folders.map((folder) => (isTouched(folder) ? readFolder(folder, folder, stale) : folder));
    this.replace({ ...model, folders: keepIfSame(model.folders, folders) });
  }

  /** For what is learnt of files after they are read. `revise` returns the same folder when it has nothing to add. */
  reviseFolders(revise: (folder: Folder) => Folder): void {
    const { model } = this;
    this.replace({ ...model, folders: keepIfSame(model.folders, model.folders.map(revise)) });
  }

  /** Runs intents against the disk as it is now. `intent` returns the plan's summary. Nothing is written. */
  plan(intent: (plan: PlanBuilder) => string): Plan {
    const build = (withChildren: boolean) => {
      const builder = new PlanBuilder(this.model, readContent, Date.now(), withChildren);
      const plan = builder.build(intent(builder));
      checkTargets(this.model, plan);
      return { plan, lines: builder.linesUnder };
    };
    const { plan, lines } = build(false);
    return lines ? { ...plan, withChildren: { lines, plan: build(true).plan } } : plan;
  }

  /** Applies a plan, all or nothing, and updates the model. Null when there was nothing to change. */
  async apply(plan: Plan, onProgress?: OnProgress): Promise<Change | null> {
    refuseIfReadOnly(this.env);
    if (!plan.steps.length) return null;
    const before = this.model;
    const applied = await this.lock.hold(async () => {
      this.settle();
      await inTurns(checkTargetsInSteps(this.model, plan));
      const files = plan.steps.map(({ file }) => file);
      const release = relyOn(files);
      const putOff: string[] = [];
      this.putOff = putOff;
      try {
        const change = await applyPlan(this.history, this.lock, plan, onProgress);
        files.push(...change.files.map(({ file }) => file));
        return change;
      } finally {
        this.putOff = null;
        release();
        const folders = new Set(this.model.folders.filter(({ exists }) => exists).map(({ path }) => path));
        const isInFolder = (file: string) =>
          selfAndParents(file)
            .slice(1)
            .some((dir) => folders.has(dir));
        this.refresh([...files, ...putOff], { rediscover: plan.pruneDirs.length > 0 || !files.every(isInFolder) });
      }
    });
    try {
      moveDrafts(this.state, plan, before, this.model);
    } catch (error) {
      // The change itself is done, and must not be reported as failed.
      this.notices.push(`A draft could not follow its file, and is still on the overview. ${messageOf(error)}`);
    }
    return applied;
  }

  /** Finishes or rolls back what a crash left half done. */
  async recover(): Promise<void> {
    if (!this.env.readOnly && this.history.pending().length) await this.lock.hold(() => this.settle());
  }

  private settle(): void {
    const notices = recover(this.history);
    this.notices.push(...notices);
    if (notices.length && this.current) this.rescan();
  }

  private replace(model: Model): void {
    this.looks++;
    const previous = this.current;
    const parts = ["configDirs", "projects", "folders"] as const;
    if (previous && parts.every((part) => model[part] === previous[part])) return;
    this.current = model;
    if (previous) for (const listener of this.listeners) listener(model, previous);
  }
}
