import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { startServer } from "./packed.mjs";
import { median, report, timed } from "./report.mjs";

const RUNS = 7;

/** Every launch is a first one: the state directory is removed, so nothing is cached. */
export async function measureLaunch({ bin, homes, floors: { node, E, R } }) {
  const launch = ({ env }) =>
    median(RUNS, async () => {
      rmSync(env.MEMORY_DASHBOARD_HOME, { recursive: true, force: true });
      // BROWSER=true stands in for the browser, so that opening it is part of the time.
      const server = await startServer([bin, "--port", "0"], { ...env, BROWSER: "true" });
      const listening = server.elapsed();
      await server.get("/api/folders");
      const list = server.elapsed();
      await server.get("/api/findings");
      const findings = server.elapsed();
      await server.stop();
      return { listening, list, findings };
    });
  const times = {};
  for (const [name, home] of Object.entries(homes)) times[name] = await launch(home);

  report("Launch to listening", times.large.listening, 3 * node, { of: "3 × node" });
  report("Launch to the full list, *usual*", times.usual.list, 1.2 * E, { of: "1.2 E" });
  report("Launch to the full list", times.large.list, E + 2 * R, { of: "E + 2 R" });
  report("Launch to all findings", times.large.findings, E + 5 * R, { of: "E + 5 R" });
  const perNote = (name) => ((times[name].findings - times.empty.findings) / homes[name].notes.length) * 1000;
  for (const name of ["large", "deep"])
    report(`Cost per note, *${name}*`, perNote(name), perNote("usual"), { unit: "µs", of: "*usual*" });

  const { env, projects } = homes.usual;
  for (const args of [["list"], ["context", projects[0].cwd]]) {
    const ms = await median(RUNS * 2, () => timed(() => execFileSync(process.execPath, [bin, ...args], { env })));
    report(`\`${args[0]}\`, *usual*`, ms, 4 * node, { of: "4 × node" });
  }
}
