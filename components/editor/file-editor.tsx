"use client";

import dynamic from "next/dynamic";
import { useReadOnly } from "@/components/data/memory";
import { Button } from "@/components/ui/button";
import { Empty, Pending } from "@/components/ui/states";
import { draftKey, type EditTarget } from "@/lib/memory/draft";

export type { EditTarget };

export interface EditorProps {
  target: EditTarget;
  /** Gets the path of a note that was created. */
  onClose(path?: string): void;
}

const Editor = dynamic(() => import("./editor"), { ssr: false, loading: () => <Pending /> });

/** Takes the place of the reader. */
export function FileEditor({ target, onClose }: EditorProps) {
  if (!useReadOnly()) return <Editor key={draftKey(target)} target={target} onClose={onClose} />;
  return (
    <Empty title="This dashboard is read-only" action={<Button onClick={() => onClose()}>Back</Button>}>
      Start it without --read-only to make changes.
    </Empty>
  );
}
