import { call } from "@/components/data/api";
import { useReadOnly } from "@/components/data/memory";
import { Button } from "@/components/ui/button";
import { toastError } from "@/components/ui/toast";

export function TrustButton({ path }: { path: string }) {
  if (useReadOnly()) return null;
  return (
    <Button title={path} onClick={() => call("trust", { path }).catch(toastError)}>
      Trust it and show it
    </Button>
  );
}
