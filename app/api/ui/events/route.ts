import { guarded, whileStarting } from "@/lib/server/http/route";

export const { GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS } = guarded({
  GET: whileStarting(
    ({ dashboard }) => new Response(dashboard.events.open(), { headers: { "Content-Type": "text/event-stream" } }),
  ),
});
