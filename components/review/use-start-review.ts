import { href, useNavigate } from "@/components/data/address";
import { type CallInput, call } from "@/components/data/api";
import { inTurn, reload } from "./deck";

/** Starts a review and goes to its first card. */
export function useStartReview() {
  const navigate = useNavigate();
  return (scope: string | null, size: CallInput<"startReview">["size"], type?: CallInput<"startReview">["type"]) =>
    inTurn(async () => {
      await call("startReview", { scope, size, type });
      await reload();
      navigate(href("/review", { scope }), { replace: location.pathname === "/review" });
    });
}
