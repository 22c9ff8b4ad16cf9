import { guarded, withDashboard } from "@/lib/server/http/route";

export const { GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS } = guarded({
  GET: withDashboard(({ events }) => new Response(events.open(), { headers: { "Content-Type": "text/event-stream" } })),
});
