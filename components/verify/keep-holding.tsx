import { useReadOnly } from "@/components/data/memory";
import { perform } from "@/components/data/perform";
import { useCall } from "@/components/data/use-call";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import { toast } from "@/components/ui/toast";
import { plural } from "@/lib/memory/text/words";

/** `scope` is a project's or a folder's id, or null for all. */
interface Props {
  scope: string | null;
}

export function KeepHolding({ scope }: Props) {
  const readOnly = useReadOnly();
  const { data: count } = useCall("holding", { scope });
  if (!count || readOnly) return null;
  async function keep() {
    const kept = await perform("keepHolding", { scope }, { message: false });
    const undo = { label: "Undo", run: () => perform("reviewUndo", {}, { message: false }) };
    if (kept) toast(`Done: ${kept.summary}`, { action: undo });
  }
  return <Button onClick={keep}>{count > 1 ? `Keep all ${count} that hold` : "Keep the one that holds"}</Button>;
}

export function HoldingNotice({ scope }: Props) {
  const { data: count } = useCall("holding", { scope });
  if (!count) return null;
  return (
    <Notice tone="ok" action={<KeepHolding scope={scope} />}>
      Claude found that {plural(count, "note still holds", "notes still hold")}.
    </Notice>
  );
}
