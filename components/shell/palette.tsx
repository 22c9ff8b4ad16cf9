import { Command } from "cmdk";
import { useCallback, useEffect, useMemo, useRef, useState } from "react";
import { downloadZip } from "@/components/backup/download-zip";
import { folderHref, href, instructionHref, noteHref, useNavigate } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { perform } from "@/components/data/perform";
import { allRows, folderLabel, placesOf } from "@/components/data/places";
import { useCall } from "@/components/data/use-call";
import { readableExcerpt } from "@/components/search/excerpt";
import { Key } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { focusPage } from "@/components/ui/focus";
import { Highlight } from "@/components/ui/highlight";
import { activeActions, keyLabel } from "@/components/ui/hotkeys";
import { baseName, withTilde } from "@/lib/memory/paths";
import { fold, matcherOf, termsOf } from "@/lib/memory/text/fold";
import { bestChoices, type Choice } from "./choices";
import { closeOverlay, overlayStore } from "./overlay";
import { PAGES } from "./pages";
import { setTheme, THEMES } from "./theme";
import { useTextMatches } from "./use-text-matches";

const itemValue = (group: string | undefined, position: number, choice?: Choice) =>
  `${group} ${position} ${choice?.label}`.trim();

function ChoiceText({ choice: { label, detail, excerpt, hint }, terms }: { choice: Choice; terms: string[] }) {
  const says = excerpt && !matcherOf(terms)(fold(label)) && readableExcerpt(excerpt, terms);
  return (
    <>
      <span className="flex items-baseline gap-2">
        <bdi className="truncate">
          <Highlight text={label} terms={terms} />
        </bdi>
        <bdi className="min-w-12 flex-1 truncate text-left text-muted text-xs">{detail}</bdi>
        {hint}
      </span>
      {says && (
        <bdi className="line-clamp-2 text-muted text-xs wrap-anywhere sm:line-clamp-1">
          <Highlight text={says} terms={terms} />
        </bdi>
      )}
    </>
  );
}

export function Palette() {
  const memory = useMemory();
  const navigate = useNavigate();
  const go = useCallback(
    (to: string) => {
      focusPage();
      navigate(to);
      // Its field takes the focus when the page opens, which it does not if it is open already.
      if (to.startsWith("/search") && location.pathname === "/search") document.getElementById("search")?.focus();
    },
    [navigate],
  );
  const { data: instructions } = useCall("instructionPaths", {});
  const [query, setQuery] = useState("");
  const chosen = useRef<() => unknown>(undefined);
  const groups = useMemo((): Record<string, Choice[]> => {
    const places = placesOf(memory);
    const names = new Map([...memory.folders.values()].map((folder) => [folder.id, folderLabel(memory, folder)]));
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
      Notes: allRows(memory).map(({ title, description, folderId, path, line }) => ({
        label: title,
        detail: names.get(folderId),
        excerpt: description,
        keywords: path,
        to: noteHref(folderId, path, { line }),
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
  }, [memory, instructions]);

  const terms = termsOf(query);
  const named = bestChoices(terms.length ? groups : { ...groups, Notes: [], "Instruction files": [] }, terms);
  const inText = useTextMatches(
    query,
    named.flatMap(({ choices }) => choices),
  );
  const searchAll = { label: `Search all text for “${query}”`, to: href("/search", { q: query }) };
  const shown: typeof named = [
    ...named,
    ...(inText.length ? [{ name: "In the text", choices: inText }] : []),
    ...(terms.length ? [{ name: "Search", choices: [searchAll] }] : []),
  ];
  // Matches in the text arrive late, and Enter must take whatever is on top.
  const first = itemValue(shown[0]?.name, 0, shown[0]?.choices[0]);
  const [selected, select] = useState(first);
  useEffect(() => select(first), [first]);
  const choose = ({ to }: Choice) => {
    // It may move the focus, which the closing dialog must first let go of.
    chosen.current = typeof to === "string" ? () => go(to) : to;
    closeOverlay();
  };

  return (
    <Dialog title="Go to" bare onClose={closeOverlay} onClosed={() => chosen.current?.()}>
      <Command
        label="Go to"
        value={selected}
        onValueChange={select}
        shouldFilter={false}
        loop
        vimBindings={false}
        className="flex min-h-0 flex-col"
      >
        <Command.Input
          value={query}
          onValueChange={setQuery}
          maxLength={1000}
          placeholder="Go to a page, project or action, or search your notes…"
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
                  value={itemValue(name, i, choice)}
                  onSelect={() => choose(choice)}
                  className="flex min-h-8 cursor-pointer flex-col justify-center rounded-md px-2.5 py-1.5 data-[selected=true]:chosen"
                >
                  <ChoiceText choice={choice} terms={choice === searchAll ? [] : terms} />
                </Command.Item>
              ))}
            </Command.Group>
          ))}
        </Command.List>
      </Command>
    </Dialog>
  );
}
