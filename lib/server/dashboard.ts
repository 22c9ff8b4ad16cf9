import { EventEmitter } from "node:events";
import type { Environment } from "@/lib/disk/environment";
import { Workspace } from "@/lib/disk/workspace";
import { messageOf } from "@/lib/memory/errors";
import type { Model } from "@/lib/memory/model";
import { Replica } from "./browse/replica";
import { Events } from "./events";
import { Previews } from "./preview/previews";

/** One running dashboard. A feature keeps its own state beside it with `memoize((dashboard) => …)`. */
export class Dashboard {
  readonly workspace: Workspace;
  readonly events = new Events();
  readonly replica = new Replica();
  readonly previews: Previews;
  /** Emits "transcript" when one grows or appears, with its directory if that is known, and "stop". */
  readonly signals = new EventEmitter<{ transcript: [dir: string | undefined]; stop: [] }>();

  constructor(
    readonly env: Environment,
    readonly about: { version: string; demo: boolean },
  ) {
    this.workspace = new Workspace(env);
    this.previews = new Previews(this.workspace, this.events);
    this.workspace.onChange(() => this.events.changed());
  }

  get model(): Model {
    return this.workspace.model;
  }

  /** Makes way for another dashboard in the same process. */
  stop(): void {
    this.signals.emit("stop");
    this.events.close();
  }

  /** Shows a message, or an error of background work, at the top of every page. */
  warn = (problem: unknown): void => {
    const message = messageOf(problem);
    if (this.workspace.notices.includes(message)) return;
    this.workspace.notices.push(message);
    this.events.changed();
  };

  /** Takes a warning down, once its cause is gone. */
  withdraw = (message: string): void => {
    const { notices } = this.workspace;
    if (notices.includes(message)) notices.splice(notices.indexOf(message), 1);
    this.events.changed();
  };
}
