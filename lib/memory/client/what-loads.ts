// The one answer to what Claude loads. Commands, pages, labels and checks all ask here.
import { findFolder } from "@/lib/memory/lookup";
import type { Delivery, Folder, InstructionFile, MemorySettings, Model, Project } from "@/lib/memory/model";
import { baseName } from "@/lib/memory/paths";
import { generatedIndex } from "./generated-index";

/** What Claude finds where it starts. */
export interface Start {
  settings: MemorySettings;
  instructions: InstructionFile[];
  projectFolder: Folder | undefined;
  /** The folder of the agent that it starts as, if that keeps memory. */
  agentFolder?: Folder;
}

export interface LoadedMemory {
  folder: Folder;
  delivery: Delivery;
  /** What Claude gets as memory: empty unless `delivery` is "memory". */
  text: string;
}

/** An instruction file, or the `claudeMd` text of a managed settings file. */
export type Instruction = Pick<
  InstructionFile,
  "file" | "realFile" | "text" | "scope" | "importedBy" | "needsApproval" | "problem" | "untrustedTarget"
> & { isSetting?: true };

export interface Loaded {
  settings: MemorySettings;
  instructions: Instruction[];
  /** Files that Claude does not get as they are: each has a `problem`, or `needsApproval`. */
  skipped: Instruction[];
  /** The agent's folder, if there is one, then the project's. */
  memories: LoadedMemory[];
}

/** False for a file that is listed only so that the user learns why Claude does not get it. */
export const reachesClaude = ({ needsApproval, problem, untrustedTarget }: Instruction) =>
  !needsApproval && (!problem || untrustedTarget !== undefined);

/** The memory text that Claude gets from a folder that loads. */
export function memoryText(folder: Folder): string {
  if (folder.index) return folder.index.load.text;
  return folder.kind === "agent" ? "" : generatedIndex(folder.notes).text;
}

export const importsIndex = (instructions: Instruction[], { index }: Folder) =>
  index !== null && instructions.some(({ realFile }) => realFile === index.realFile);

export function whatLoads({ settings, instructions: found, projectFolder, agentFolder }: Start): Loaded {
  const instructions = withManagedText(found.filter(reachesClaude), settings);
  const memories: LoadedMemory[] = [];
  if (agentFolder) memories.push(delivered(agentFolder, settings.disabledBy ? "memory-off" : "memory"));
  if (projectFolder) memories.push(delivered(projectFolder, projectDelivery(projectFolder, instructions, settings)));
  return { settings, instructions, skipped: found.filter((file) => !reachesClaude(file)), memories };
}

/** What loads when Claude starts at a project's root with no options. */
export function loadedIn(model: Model, { settings, instructions, loadsFolderId }: Project): Loaded {
  const agentFolder = findFolder(model, settings.agent?.folderId ?? null);
  return whatLoads({ settings, instructions, projectFolder: findFolder(model, loadsFolderId), agentFolder });
}

/** The project's index travels with the instruction files: it is silenced with them, and is not sent twice. */
function projectDelivery(folder: Folder, instructions: Instruction[], settings: MemorySettings): Delivery {
  if (importsIndex(instructions, folder)) return "imported";
  if (settings.disabledBy) return "memory-off";
  return settings.silencedBy ? "silenced" : "memory";
}

const delivered = (folder: Folder, delivery: Delivery): LoadedMemory => ({
  folder,
  delivery,
  // Worked out when asked for: most callers want only the delivery.
  get text() {
    return delivery === "memory" ? memoryText(folder) : "";
  },
});

/** The text comes after the managed CLAUDE.md and its imports, and before the managed rules. */
function withManagedText(files: Instruction[], { managedText, silencedBy }: MemorySettings): Instruction[] {
  if (!managedText || silencedBy) return files;
  const comesFirst = ({ scope, file }: Instruction) =>
    scope === "import" || (scope === "managed" && baseName(file) === "CLAUDE.md");
  const next = files.findIndex((file) => !comesFirst(file));
  return files.toSpliced(next === -1 ? files.length : next, 0, {
    ...managedText,
    realFile: managedText.file,
    scope: "managed",
    importedBy: null,
    needsApproval: false,
    problem: null,
    isSetting: true,
  });
}
