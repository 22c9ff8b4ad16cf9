import type { Folder } from "@/lib/memory/model";
import { budgetUse } from "@/lib/memory/project/budget-use";
import { linkMap } from "@/lib/memory/project/link-map";
import { topicsOf } from "@/lib/memory/project/topics";
import { memoize } from "@/lib/memory/util/memoize";

export const homeView = memoize((folder: Folder) => ({
  budget: folder.index && budgetUse(folder, folder.index),
  topics: topicsOf(folder),
}));

export const mapView = memoize(linkMap);
