"use client";

import { Eye, EyeOff } from "lucide-react";
import { createContext, useEffect, useMemo } from "react";
import { createStore } from "@/components/data/store";
import { maskerOf } from "@/lib/memory/text/mask";
import { Button } from "./button";

// Masking happens only as text is drawn. Editors and plans read the file itself, so masked text is never saved.

/** Hides secrets in any `Markdown` or `PlainText` under it. */
export const MaskContext = createContext((text: string) => text);

const revealedStore = createStore<string[]>([]);

function setRevealed(id: string, isRevealed: boolean): void {
  const others = revealedStore.get().filter((other) => other !== id);
  revealedStore.set(isRevealed ? [...others, id] : others);
}

/** Hides these secrets until the `RevealSecrets` with the same `id` is pressed. */
export function useMask(id: string, secrets: string[] | undefined) {
  const isRevealed = revealedStore.useValue().includes(id);
  return useMemo(() => maskerOf(isRevealed ? [] : (secrets ?? [])), [isRevealed, secrets]);
}

/** The secrets are hidden again once it leaves the page. */
export function RevealSecrets({ id, className }: { id: string; className?: string }) {
  const isRevealed = revealedStore.useValue().includes(id);
  useEffect(() => () => setRevealed(id, false), [id]);
  return (
    <Button
      variant="quiet"
      icon={isRevealed ? EyeOff : Eye}
      className={className}
      onClick={() => setRevealed(id, !isRevealed)}
    >
      {isRevealed ? "Hide secrets" : "Reveal secrets"}
    </Button>
  );
}
