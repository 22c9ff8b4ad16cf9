import { keepPreviousData, QueryClient, skipToken, useQuery } from "@tanstack/react-query";
import { INDEX_NAME } from "@/lib/memory/model";
import type { Calls } from "@/lib/server/features";
import { type ApiError, type CallInput, type CallOutput, call } from "./api";

// Nothing goes stale by age: the server says when anything has changed.
export const queryClient = new QueryClient({
  defaultOptions: { queries: { staleTime: Number.POSITIVE_INFINITY, retry: false, networkMode: "always" } },
});

/** Starts the call that the reader will make for this address, so that its answer is there by the first render. */
export function prefetchReader(href: string): void {
  const query = new URLSearchParams(href.split("?")[1]);
  const folderId = query.get("folder");
  const path = query.get("note");
  if (!folderId || !/^\/(?:project|notes|timeline|rules|search)\?/.test(href)) return;
  if (path && path !== INDEX_NAME) prefetch("note", { folderId, path });
  else prefetch(path ? "folder" : "projectHome", { folderId });
}

const prefetch = <Name extends keyof Calls>(name: Name, input: CallInput<Name>) =>
  void queryClient.prefetchQuery({ queryKey: [name, input], queryFn: () => call(name, input) });

/** A server call that stays current. Null input waits; `keep` shows the last answer while a new input loads. */
export function useCall<Name extends keyof Calls>(name: Name, input: CallInput<Name> | null, { keep = false } = {}) {
  return useQuery<CallOutput<Name>, ApiError>(
    {
      queryKey: [name, input],
      queryFn: input === null ? skipToken : () => call(name, input),
      placeholderData: keep ? (keepPreviousData as never) : undefined,
    },
    queryClient,
  );
}
