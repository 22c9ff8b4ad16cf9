import { useState } from "react";
import { type CallOutput, call } from "@/components/data/api";
import { useMemory, useReadOnly } from "@/components/data/memory";
import { useCall } from "@/components/data/use-call";
import { Button } from "@/components/ui/button";
import { Path } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { Notice, Pending } from "@/components/ui/states";
import { toast, toastError } from "@/components/ui/toast";

type Plugin = CallOutput<"plugins">[number];

const DONE = {
  installPlugin: "The plugin is installed. It works from the next conversation on.",
  removePlugin: "The plugin is removed.",
};

export function PluginSection() {
  const { data, error } = useCall("plugins", {});
  const { demo } = useMemory().about;
  return (
    <Section
      title="Plugin for Claude Code"
      lead="Keeps secrets out of memory, tells Claude what a write made wrong, and keeps every version while the dashboard is closed. It changes no settings."
    >
      {data ? data.map((plugin) => <PluginRow key={plugin.dir} {...plugin} />) : <Pending error={error} />}
      {demo && <Notice>In the demo it goes to the throw-away home, where your Claude Code does not see it.</Notice>}
    </Section>
  );
}

function PluginRow({ configDir, dir, installed, status, message, disabledBy }: Plugin) {
  const mayChange = !useReadOnly() && status !== "blocked";
  const [isBusy, setBusy] = useState(false);
  const [notices, setNotices] = useState<string[]>([]);
  const run = async (name: keyof typeof DONE) => {
    if (isBusy) return;
    setBusy(true);
    await call(name, { configDir }).then((result) => {
      setNotices(result.notices);
      toast(DONE[name]);
    }, toastError);
    setBusy(false);
  };
  return (
    <>
      <div className="panel flex flex-wrap items-center gap-2 px-3 py-2">
        <div className="min-w-48 flex-1">
          <p className="break-words font-medium">{message}</p>
          <Path path={dir} className="text-muted" />
        </div>
        {mayChange && status === "outdated" && (
          <Button variant="primary" aria-busy={isBusy} onClick={() => run("installPlugin")}>
            Update the plugin
          </Button>
        )}
        {mayChange && (
          <Button
            variant={installed ? "plain" : "primary"}
            aria-busy={isBusy}
            onClick={() => run(installed ? "removePlugin" : "installPlugin")}
          >
            {installed ? "Remove the plugin" : "Install the plugin"}
          </Button>
        )}
      </div>
      {disabledBy && (
        <Notice tone="warning">
          <Path path={disabledBy} /> turns it off.
        </Notice>
      )}
      {notices.map((notice) => (
        <Notice key={notice}>{notice}</Notice>
      ))}
    </>
  );
}
