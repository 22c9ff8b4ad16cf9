import type { Folder, Project } from "@/lib/memory/model";

/** The directory that a folder's notes speak of; null when it is not here, or when several projects share the folder. */
export const repositoryOf = (folder: Folder, project: Project | undefined): string | null =>
  project?.status === "present" && !folder.alsoUsedBy.length ? (folder.agent?.workDir ?? project.path) : null;
