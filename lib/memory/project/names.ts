import { baseName } from "@/lib/memory/paths";
import { groupBy } from "@/lib/memory/util/group-by";

interface Named {
  id: string;
  name: string;
  displayPath: string;
  configDir?: string;
}

const parentsOf = ({ displayPath, name }: Named) =>
  displayPath.split(/[\\/]/).filter(Boolean).slice(0, -name.split("/").length);

/** The name under as few of its parents as no namesake at another path has too. */
function withParents(one: Named, namesakes: Named[]): string {
  const own = parentsOf(one);
  const others = namesakes.filter(({ displayPath }) => displayPath !== one.displayPath).map(parentsOf);
  if (!others.length) return one.name;
  let count = 1;
  const isShared = (parents: string[]) => parents.slice(-count).join("/") === own.slice(-count).join("/");
  while (count < own.length && others.some(isShared)) count++;
  return [...own.slice(-count), one.name].join("/");
}

/** New names, by id, for those that share one: "work/api" and "play/api", or "api in .claude-work". */
export function namesApart(all: Named[]): Map<string, string> {
  const names = new Map<string, string>();
  for (const namesakes of groupBy(all, ({ name }) => name).values()) {
    if (namesakes.length === 1) continue;
    for (const [name, alike] of groupBy(namesakes, (one) => withParents(one, namesakes))) {
      const spansConfigs = new Set(alike.map(({ configDir }) => configDir)).size > 1;
      const inConfig = ({ configDir }: Named) =>
        spansConfigs && configDir ? `${name} in ${baseName(configDir)}` : name;
      for (const [label, twins] of groupBy(alike, inConfig)) {
        for (const [i, { id }] of twins.entries()) names.set(id, i ? `${label} ${i + 1}` : label);
      }
    }
  }
  return names;
}
