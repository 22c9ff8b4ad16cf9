// Preloaded into the server: on SIGUSR2, prints the longest stretch between two turns of the event loop since the last
// signal, by the clock and in the main thread's CPU time, and the thread's CPU time in all.
const { openSync, readSync } = require("node:fs");

if (require("node:worker_threads").isMainThread) {
  const schedstat = openSync("/proc/thread-self/schedstat", "r");
  const buffer = Buffer.alloc(64);
  const cpuMs = () => Number.parseInt(buffer.toString("latin1", 0, readSync(schedstat, buffer, 0, 64, 0)), 10) / 1e6;
  const read = () => ({ clock: performance.now(), cpu: cpuMs() });

  let start = read();
  let last = start;
  let longest = { clock: 0, cpu: 0 };
  const turn = () => {
    const now = read();
    longest = {
      clock: Math.max(longest.clock, now.clock - last.clock),
      cpu: Math.max(longest.cpu, now.cpu - last.cpu),
    };
    last = now;
  };
  setInterval(turn, 5).unref();
  process.on("SIGUSR2", () => {
    turn();
    console.log(JSON.stringify({ longest, cpu: last.cpu - start.cpu }));
    start = last;
    longest = { clock: 0, cpu: 0 };
  });
}
