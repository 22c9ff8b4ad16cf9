import { projectFolderSource, workDirOf } from "@/lib/disk/client/context";
import { readInstructions } from "@/lib/disk/client/instructions";
import { readSettings } from "@/lib/disk/client/settings";
import type { Environment } from "@/lib/disk/environment";
import { realPath } from "@/lib/disk/files/look";
import { folderSource, repositoryTrust } from "@/lib/disk/model/folder-source";
import { Scan } from "@/lib/disk/model/scan";
import { State } from "@/lib/disk/state/state";
import { pathKey } from "@/lib/disk/system/system";
import { trustedPaths } from "@/lib/disk/trust";
import type { FolderSource, InstructionFile } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import type { MemoryDir } from "./memory-dirs";

/** The one project in which a conversation runs, found without looking at any other. */
export class OneProject {
  private readonly scan: Scan;
  private readonly place;
  readonly settings;
  /** The folder that Claude loads here. */
  readonly own: FolderSource;

  constructor(
    env: Environment,
    private readonly configDir: string,
    startDir: string,
  ) {
    this.scan = new Scan(env, trustedPaths(env, new State(env.stateDir)));
    this.place = workDirOf(startDir);
    this.settings = readSettings(this.scan, configDir, this.place);
    this.own = { ...projectFolderSource(this.scan, configDir, this.place, this.settings), projectId: this.place.root };
  }

  get root(): string {
    return this.place.root;
  }

  /** Settings may name folders that lie inside each other, and only the one in force is memory. */
  redirectHolding(path: string): MemoryDir | null {
    const { configDir, own } = this;
    const holds = (dir: string) => isInside(pathKey(dir), pathKey(path)) || isInside(dir, realPath(path));
    return [own.path, ...own.aliases].some(holds) ? { dir: own.path, kind: "redirected", configDir } : null;
  }

  /** Null when the setting that names it is not in force, so that it is no memory. */
  sourceOf({ dir, kind }: MemoryDir): FolderSource | null {
    const { scan, configDir, place, own } = this;
    if (realPath(dir) === own.path) return own;
    if (kind === "redirected") return null;
    if (kind !== "agent" || isInside(configDir, dir)) return folderSource(dir, kind, { configDir });
    const trust = repositoryTrust(scan, configDir, place, dir);
    return folderSource(dir, kind, { configDir, projectId: place.root, ...trust });
  }

  /** Those that load here, or only those that load everywhere. */
  instructions(withProjects: boolean): InstructionFile[] {
    const place = withProjects ? this.place : null;
    return readInstructions(this.scan, this.configDir, place, this.settings.excludes).instructions;
  }
}
