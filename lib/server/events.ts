const HEARTBEAT_MS = 25_000;
const THROTTLE_MS = 25;
const PATIENCE_MS = 800;
/** A page that has stopped reading gets no more than this. The next heartbeat brings it up to date. */
const MOST_UNREAD = 100;

type Stream = ReadableStreamDefaultController<Uint8Array>;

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
  private readonly streams = new Set<Stream>();
  private pending: NodeJS.Timeout | undefined;

  open(): ReadableStream<Uint8Array> {
    let stream: Stream;
    const heartbeat = setInterval(() => this.send(stream), HEARTBEAT_MS).unref();
    const start = (controller: Stream) => {
      stream = controller;
      this.streams.add(stream);
      this.send(stream);
    };
    const cancel = () => {
      clearInterval(heartbeat);
      this.streams.delete(stream);
    };
    return new ReadableStream({ start, cancel }, { highWaterMark: MOST_UNREAD });
  }

  /** Ends every stream, so that the pages connect again. */
  close(): void {
    for (const stream of this.streams) stream.close();
    this.streams.clear();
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

  /** Runs work, with a progress bar once it has taken a while. Work that reports nothing gets a bar with no measure. */
  async during<Result>(
    label: string,
    work: (report: (done: number, total: number) => void) => Result,
  ): Promise<Awaited<Result>> {
    let latest = { done: 0, total: 1 };
    const timer = setInterval(() => this.progress(label, latest.done, latest.total), PATIENCE_MS).unref();
    try {
      return await work((done, total) => {
        latest = { done, total };
      });
    } finally {
      clearInterval(timer);
      this.progress(label, 1, 1);
    }
  }

  private broadcast(): void {
    this.pending ??= setTimeout(() => {
      this.pending = undefined;
      for (const stream of this.streams) this.send(stream);
    }, THROTTLE_MS).unref();
  }

  private send(stream: Stream): void {
    // A page shows the first. Work inside other work begins later, and says more.
    const pulse: Pulse = { revision: this.revision, tasks: [...this.tasks.values()].reverse() };
    if ((stream.desiredSize ?? 0) > 0 && this.streams.has(stream))
      stream.enqueue(Buffer.from(`data: ${JSON.stringify(pulse)}\n\n`));
  }
}
