import type { ServerResponse } from "node:http";

const HEARTBEAT_MS = 25_000;
const THROTTLE_MS = 25;

export interface Task {
  label: string;
  done: number;
  total: number;
}

export interface Pulse {
  /** Goes up whenever anything that a page shows may have changed. */
  revision: number;
  tasks: Task[];
}

/** The stream that tells pages when to fetch again. It carries no user data but the names of running tasks. */
export class Events {
  private revision = 0;
  private readonly tasks = new Map<string, Task>();
  private readonly streams = new Set<ServerResponse>();
  private pending: NodeJS.Timeout | undefined;

  open(response: ServerResponse): void {
    response.writeHead(200, { "Content-Type": "text/event-stream" });
    this.streams.add(response);
    const heartbeat = setInterval(() => this.send(response), HEARTBEAT_MS).unref();
    response.on("close", () => {
      clearInterval(heartbeat);
      this.streams.delete(response);
    });
    this.send(response);
  }

  changed(): void {
    this.revision++;
    this.broadcast();
  }

  /** Shows a progress bar on every page until `done` reaches `total`. */
  progress(label: string, done: number, total: number): void {
    if (done < total) this.tasks.set(label, { label, done, total });
    else if (!this.tasks.delete(label)) return;
    this.broadcast();
  }

  private broadcast(): void {
    this.pending ??= setTimeout(() => {
      this.pending = undefined;
      for (const stream of this.streams) this.send(stream);
    }, THROTTLE_MS).unref();
  }

  private send(stream: ServerResponse): void {
    const pulse: Pulse = { revision: this.revision, tasks: [...this.tasks.values()] };
    if (!stream.writableNeedDrain) stream.write(`data: ${JSON.stringify(pulse)}\n\n`);
  }
}
