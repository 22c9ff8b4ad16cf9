import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** The server-sent events of one assistant turn: a tool call, or a closing word. */
function turn(number, call) {
  const usage = { input_tokens: 1, output_tokens: call?.tokens ?? 1 };
  const [block, delta, stop_reason] = call
    ? [
        { type: "tool_use", id: `toolu_${number}`, name: call.name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
        "tool_use",
      ]
    : [{ type: "text", text: "" }, { type: "text_delta", text: "Done." }, "end_turn"];
  const message = { id: `msg_${number}`, type: "message", role: "assistant", model: "mock", content: [], usage };
  return [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason }, usage },
    { type: "message_stop" },
  ]
    .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
    .join("");
}

/**
 * A Messages API on loopback that makes the given tool calls in order and keeps each request's body.
 * In place of a call, `{ status }` refuses, `{ hang: true }` never answers, and a function of the request gives any of them.
 */
export async function startMockApi(calls) {
  const requests = [];
  const server = createServer(async (request, response) => {
    if (request.url.split("?")[0] !== "/v1/messages") return void response.writeHead(404).end("{}");
    const body = await json(request);
    // Side requests, such as the one for a title, offer no tools and are not turns of the conversation.
    const next = body.tools?.length ? calls[requests.push(body) - 1] : undefined;
    const call = typeof next === "function" ? next(body) : next;
    if (call?.hang) return;
    if (call?.status) {
      const error = { type: call.status === 529 ? "overloaded_error" : "api_error", message: "Refused by the mock." };
      return void response.writeHead(call.status).end(JSON.stringify({ type: "error", error }));
    }
    response.writeHead(200, { "content-type": "text/event-stream" }).end(turn(requests.length, call));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close: () => server.close() };
}
