import { Command } from "cmdk";
import { type ReactNode, useMemo, useState } from "react";
import { folderHref, href, noteHref, useNavigate } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { allRows, placesOf } from "@/components/data/places";
import { Key } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { activeHotkeys, keyLabel } from "@/components/ui/hotkeys";
import { fold, termsOf } from "@/lib/memory/fold";
import { memoize } from "@/lib/memory/memoize";
import { closeOverlay } from "./overlay";
import { PAGES } from "./pages";
import { setTheme, THEMES } from "./theme";

const PER_GROUP = 9;

interface Choice {
  label: string;
  detail?: string | null;
  hint?: ReactNode;
  /** An address, or what to do. */
  to: string | (() => unknown);
}

const foldedOf = memoize(({ label, detail }: Choice) => ({
  label: fold(label),
  all: fold(`${label} ${detail ?? ""}`),
}));

function best(choices: Choice[], terms: string[]): Choice[] {
  const phrase = terms.join(" ");
  const rank = (choice: Choice) =>
    Number(foldedOf(choice).label.startsWith(phrase)) + Number(foldedOf(choice).label.includes(phrase));
  const matches = choices.filter((choice) => terms.every((term) => foldedOf(choice).all.includes(term)));
  return matches.sort((a, b) => rank(b) - rank(a)).slice(0, PER_GROUP);
}

export function Palette() {
  const [memory, navigate] = [useMemory(), useNavigate()];
  const [query, setQuery] = useState("");
  const groups = useMemo((): Record<string, Choice[]> => {
    const places = placesOf(memory);
    const perPlace = places.flatMap(({ name, folder, project, href: at }) => [
      ...(project && !folder.agent ? [{ label: "What Claude loads", detail: name, to: `${at}&view=loads` }] : []),
      ...(memory.about.readOnly
        ? []
        : [{ label: "New note", detail: name, to: folderHref(folder.id, { new: "feedback" }) }]),
    ]);
    return {
      Pages: PAGES.map(({ label, href }) => ({ label, to: href })),
      Projects: places.map(({ name, detail, href }) => ({ label: name, detail, to: href })),
      Notes: allRows(memory).map(({ title, folderId, path, line }) => ({
        label: title,
        detail: memory.folders.get(folderId)?.name,
        to: () => navigate(noteHref(folderId, path, { line })),
      })),
      Actions: [
        ...activeHotkeys()
          .filter(({ key }) => key !== "mod+k")
          .map(({ key, label, run }) => ({ label, hint: <Key>{keyLabel(key)}</Key>, to: run })),
        ...THEMES.map((theme) => ({ label: `Use the ${theme} theme`, to: () => setTheme(theme) })),
        ...perPlace,
      ],
    };
  }, [memory, navigate]);

  const terms = termsOf(query);
  const shown = Object.entries(groups).map(
    ([name, choices]) => [name, terms.length || name !== "Notes" ? best(choices, terms) : []] as const,
  );
  const inText: Choice[] = terms.length
    ? [{ label: `Search all text for “${query}”`, to: href("/search", { q: query }) }]
    : [];
  const choose = ({ to }: Choice) => {
    closeOverlay();
    if (typeof to === "string") navigate(to);
    // An action may move the focus, which the closing dialog must have let go of.
    else setTimeout(to, 20);
  };

  return (
    <Dialog title="Go to" bare onClose={closeOverlay}>
      <Command label="Go to" shouldFilter={false} loop vimBindings={false} className="flex min-h-0 flex-col">
        <Command.Input
          value={query}
          onValueChange={setQuery}
          placeholder="Go to a page, project, note or action…"
          className="h-12 shrink-0 border-b px-4 text-base outline-none"
        />
        <Command.List className="max-h-[26rem] scroll-py-2 overflow-y-auto p-1.5">
          {[...shown, ["Search", inText] as const]
            .filter(([, choices]) => choices.length)
            .map(([name, choices]) => (
              <Command.Group
                key={name}
                heading={<span className="block px-2.5 pt-2 pb-1 font-medium text-muted text-xs">{name}</span>}
              >
                {choices.map((choice, i) => (
                  <Command.Item
                    key={i}
                    value={`${name} ${i} ${choice.label}`}
                    onSelect={() => choose(choice)}
                    className="flex h-8 cursor-pointer items-center gap-2 rounded-md px-2.5 data-[selected=true]:bg-accent-soft"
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
