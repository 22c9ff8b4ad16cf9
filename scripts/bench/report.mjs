const rows = [];

const figure = (value) => Number(value.toPrecision(3)).toLocaleString("en");

/** `of` names the floor formula that gave the target. `aside` is shown beside the result. */
export function report(what, measured, target, { unit = "ms", of = "", aside = "" } = {}) {
  const goal = `${of && `${of} = `}${figure(target)} ${unit}`;
  rows.push([
    what,
    `${figure(measured)} ${unit}${aside && ` (${aside})`}`,
    goal,
    (measured / target).toFixed(2),
    measured <= target ? "yes" : "**no**",
  ]);
}

export function printReport() {
  const lines = [["Measure", "Result", "Target", "Ratio", "Met"], Array(5).fill("---"), ...rows];
  for (const cells of lines) console.log(`| ${cells.join(" | ")} |`);
}

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

/** The median of what `measure` returns, field by field if that is an object. */
export async function median(runs, measure) {
  const results = [];
  for (let run = 0; run < runs; run++) results.push(await measure(run));
  if (typeof results[0] === "number") return percentile(results, 0.5);
  return Object.fromEntries(
    Object.keys(results[0]).map((key) => [
      key,
      percentile(
        results.map((result) => result[key]),
        0.5,
      ),
    ]),
  );
}

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
