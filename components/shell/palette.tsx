import { Command } from "cmdk";
import { useCallback, useMemo, useRef, useState } from "react";
import { downloadZip } from "@/components/backup/download-zip";
import { folderHref, href, instructionHref, noteHref, useNavigate } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { perform } from "@/components/data/perform";
import { allRows, placesOf } from "@/components/data/places";
import { useCall } from "@/components/data/use-call";
import { Key } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { focusPage } from "@/components/ui/focus";
import { activeActions, keyLabel } from "@/components/ui/hotkeys";
import { baseName, withTilde } from "@/lib/memory/paths";
import { termsOf } from "@/lib/memory/text/fold";
import { bestChoices, type Choice } from "./choices";
import { closeOverlay, overlayStore } from "./overlay";
import { PAGES } from "./pages";
import { setTheme, THEMES } from "./theme";

export function Palette() {
  const memory = useMemory();
  const navigate = useNavigate();
  const go = useCallback(
    (to: string) => {
      focusPage();
      navigate(to);
    },
    [navigate],
  );
  const { data: instructions } = useCall("instructionPaths", {});
  const [query, setQuery] = useState("");
  const chosen = useRef<() => unknown>(undefined);
  const groups = useMemo((): Record<string, Choice[]> => {
    const places = placesOf(memory);
    const perPlace = places.flatMap(({ name, folder, project, href: at }) => [
      ...(project && !folder.agent ? [{ label: "What Claude loads", detail: name, to: `${at}&view=loads` }] : []),
      ...(memory.about.readOnly
        ? []
        : [{ label: "New note", detail: name, to: folderHref(folder.id, { new: "feedback" }) }]),
      ...(folder.budget?.cutAt && !memory.about.readOnly
        ? [
            {
              label: "Fit the index",
              detail: name,
              to: () => perform("fitIndex", { folderId: folder.id, hold: [] }, { confirm: true }),
            },
          ]
        : []),
    ]);
    return {
      Pages: PAGES.map(({ label, href }) => ({ label, to: href })),
      Projects: places.map(({ name, detail, href, project }) => ({
        label: name,
        detail,
        keywords: project?.displayPath,
        to: href,
      })),
      Notes: allRows(memory).map(({ title, folderId, path, line }) => ({
        label: title,
        detail: memory.folders.get(folderId)?.name,
        keywords: path,
        to: () => go(noteHref(folderId, path, { line })),
      })),
      "Instruction files": (instructions ?? []).map((file) => ({
        label: baseName(file),
        detail: withTilde(file, memory.about.home),
        to: instructionHref(file),
      })),
      Actions: [
        ...activeActions().flatMap(({ label, run, ...action }): Choice[] => {
          const key = "key" in action ? action.key : null;
          return key === "mod+k" ? [] : [{ label, hint: key && <Key>{keyLabel(key)}</Key>, to: run }];
        }),
        ...(memory.about.readOnly
          ? []
          : [
              { label: "Start a review", to: "/review?view=decisions" },
              {
                label: "Fix all",
                detail: "Preview the repairs that lose nothing",
                to: () => overlayStore.set("fix-all"),
              },
              { label: "Restore a backup", to: "/backup?tab=restore" },
            ]),
        { label: "Find rules taught more than once", to: "/review?view=taught" },
        { label: "Download backup", to: () => downloadZip() },
        { label: "Open the trash", to: "/activity?tab=trash" },
        ...THEMES.map((theme) => ({ label: `Use the ${theme} theme`, to: () => setTheme(theme) })),
        ...perPlace,
      ],
    };
  }, [memory, go, instructions]);

  const terms = termsOf(query);
  const inText = {
    name: "Search",
    choices: [{ label: `Search all text for “${query}”`, to: href("/search", { q: query }) }],
  };
  const shown: ReturnType<typeof bestChoices> = terms.length
    ? [...bestChoices(groups, terms), inText]
    : bestChoices({ ...groups, Notes: [], "Instruction files": [] }, terms);
  const choose = ({ to }: Choice) => {
    // It may move the focus, which the closing dialog must first let go of.
    chosen.current = typeof to === "string" ? () => go(to) : to;
    closeOverlay();
  };

  return (
    <Dialog title="Go to" bare onClose={closeOverlay} onClosed={() => chosen.current?.()}>
      <Command label="Go to" shouldFilter={false} loop vimBindings={false} className="flex min-h-0 flex-col">
        <Command.Input
          value={query}
          onValueChange={setQuery}
          placeholder="Go to a page, project, note or action…"
          className="h-12 shrink-0 border-b px-4 text-base outline-none"
        />
        <Command.List className="max-h-[26rem] scroll-py-2 overflow-y-auto p-1.5">
          {shown.map(({ name, choices }) => (
            <Command.Group
              key={name}
              heading={<span className="block px-2.5 pt-2 pb-1 font-medium text-muted text-xs">{name}</span>}
            >
              {choices.map((choice, i) => (
                <Command.Item
                  key={i}
                  value={`${name} ${i} ${choice.label}`}
                  onSelect={() => choose(choice)}
                  className="flex h-8 cursor-pointer items-center gap-2 rounded-md px-2.5 data-[selected=true]:chosen"
                >
                  <bdi className="truncate">{choice.label}</bdi>
                  <bdi className="min-w-12 flex-1 truncate text-left text-muted text-xs">{choice.detail}</bdi>
                  {choice.hint}
                </Command.Item>
              ))}
            </Command.Group>
          ))}
        </Command.List>
      </Command>
    </Dialog>
  );
}
