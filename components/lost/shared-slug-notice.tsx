import { useMemory } from "@/components/data/memory";
import { Notice } from "@/components/ui/states";
import { withTilde } from "@/lib/memory/paths";

export function SharedSlugNotice({ roots }: { roots: string[] }) {
  const { home } = useMemory().about;
  const paths = new Intl.ListFormat("en").format(roots.map((root) => withTilde(root, home)));
  return (
    <Notice tone="warning">
      <strong className="font-semibold">{paths} share one memory,</strong> because their paths give the same folder
      name. To part them, rename one, or set <code>autoMemoryDirectory</code> in its{" "}
      <code>.claude/settings.local.json</code>.
    </Notice>
  );
}
