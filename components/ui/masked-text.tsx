"use client";

import { type ReactNode, useId } from "react";
import { PlainText } from "./markdown";
import { MaskContext, RevealSecrets, useMask } from "./secrets";

/** As `PlainText`, with these secrets hidden until they are revealed. */
export function MaskedText({ text, secrets, children }: { text: string; secrets: string[]; children?: ReactNode }) {
  const id = useId();
  const mask = useMask(id, secrets);
  return (
    <div className="flex min-w-0 flex-col gap-1">
      {secrets.length > 0 && <RevealSecrets id={id} className="self-start" />}
      <MaskContext value={mask}>
        <PlainText text={text}>{children}</PlainText>
      </MaskContext>
    </div>
  );
}
