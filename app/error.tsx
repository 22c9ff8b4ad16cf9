"use client";

import { Button } from "@/components/ui/button";
import { Empty } from "@/components/ui/states";

export default function ErrorPage({ error }: { error: Error }) {
  return (
    <Empty
      as="h1"
      title="This page could not be shown"
      action={<Button onClick={() => location.reload()}>Reload</Button>}
    >
      Your files were not touched. The cause: {error.message}
    </Empty>
  );
}
