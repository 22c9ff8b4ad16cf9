import { usePathname, useRouter, useSearchParams } from "next/navigation";
import { useCallback } from "react";
import { INDEX_NAME } from "@/lib/memory/model";

/** Null, undefined and "" leave a parameter out. */
export type Params = Record<string, string | number | null | undefined>;

export function href(path: string, params: Params, base = ""): string {
  const query = new URLSearchParams(base);
  for (const [name, value] of Object.entries(params)) {
    if (value === null || value === undefined || value === "") query.delete(name);
    else query.set(name, String(value));
  }
  return query.size ? `${path}?${query}` : path;
}

export const folderHref = (folderId: string, params: Params = {}) => href("/project", { folder: folderId, ...params });
export const noteHref = (folderId: string, path: string, params: Params = {}) =>
  folderHref(folderId, { note: path, ...params });
export const indexHref = (folderId: string, line?: number) => noteHref(folderId, INDEX_NAME, { line });
export const lostHref = (folderId?: string | null) => href("/lost", { folder: folderId });
export const instructionHref = (file: string, params: Params = {}) => href("/project", { file, ...params });

/** Spread before opening something else in the reader. */
export const CLOSED_READER: Params = { note: null, line: null, file: null, edit: null, new: null, view: null };

/** Asked before each move within the dashboard; an editor with a draft adds one. False stays, and the guard may call `go` later. */
export const leaveGuards = new Set<(to: string, go: () => void) => boolean>();

/** These hear of Back and Forward before the router does, since listeners run in the order they were added. */
export const backListeners = new Set<(event: PopStateEvent) => void>();
globalThis.addEventListener?.("popstate", (event) => {
  for (const listener of backListeners) listener(event);
});

export function useNavigate() {
  const router = useRouter();
  return useCallback(
    (to: string, { replace = false } = {}) => {
      const go = () => {
        // Within one page there is nothing to fetch, and Next follows the history API.
        if (to.split("?")[0] === location.pathname) history[replace ? "replaceState" : "pushState"](null, "", to);
        else router[replace ? "replace" : "push"](to);
      };
      if ([...leaveGuards].every((guard) => guard(to, go))) go();
    },
    [router],
  );
}

/** The page's parameters. `with` gives this address with some changed; `set` goes there. */
export function useAddress() {
  // Not `location`: a page that the router has cached renders before the address bar changes.
  const pathname = usePathname();
  const params = useSearchParams();
  const navigate = useNavigate();
  return {
    get: (name: string) => params.get(name),
    with: (changes: Params) => href(pathname, changes, params.toString()),
    /** Props for an `AppLink` that keeps whatever else the address holds when it is clicked. */
    link: (changes: Params, path = pathname) => ({ href: href(path, changes, params.toString()), changes }),
    set: (changes: Params, options?: { replace?: boolean }) =>
      navigate(href(location.pathname, changes, location.search), options),
  };
}

/** This page's address with a note, or a line of an index, open in the reader. */
export function useRowHref() {
  const address = useAddress();
  return ({ folderId, path, line }: { folderId: string; path: string; line?: number }) =>
    address.with({ ...CLOSED_READER, folder: folderId, note: path, line });
}
