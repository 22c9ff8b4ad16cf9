import { keepPreviousData, QueryClient, skipToken, useQuery } from "@tanstack/react-query";
import type { Calls } from "@/lib/server/features";
import { type ApiError, type CallInput, type CallOutput, call } from "./api";

// Nothing goes stale by age: the server says when anything has changed.
export const queryClient = new QueryClient({
  defaultOptions: { queries: { staleTime: Number.POSITIVE_INFINITY, retry: false, networkMode: "always" } },
});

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
