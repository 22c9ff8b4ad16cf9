import type { LinkMap } from "@/lib/memory/project/link-map";

function centreOf(within: HTMLElement, path: string) {
  const mark = within.querySelector(`[data-note="${CSS.escape(path)}"] [data-mark]`)?.getBoundingClientRect();
  const frame = within.getBoundingClientRect();
  return mark && { x: mark.x + mark.width / 2 - frame.x, y: mark.y + mark.height / 2 - frame.y };
}

/** The links to and from one note. All of them at once would hide the map. */
export function CrossLinks({ path, links, within }: { path: string; links: LinkMap["links"]; within: HTMLElement }) {
  const here = centreOf(within, path);
  if (!here) return null;
  return (
    <svg
      aria-hidden
      data-cross-links
      className="pointer-events-none absolute inset-0 size-full overflow-visible fill-none stroke-accent"
    >
      <circle cx={here.x} cy={here.y} r={6.5} className="stroke-2 stroke-ink" />
      {links.map(([from, to]) => {
        const there = centreOf(within, from === path ? to : from);
        if (!there) return null;
        const bow = 0.2;
        const x = (here.x + there.x) / 2 - Math.abs(there.y - here.y) * bow;
        const y = (here.y + there.y) / 2 - Math.abs(there.x - here.x) * bow;
        return (
          <g key={`${from}\n${to}`} strokeWidth={1.5}>
            <path
              d={`M${here.x} ${here.y}Q${x} ${y} ${there.x} ${there.y}`}
              strokeDasharray={to === path ? "3 3" : undefined}
            />
            <circle cx={there.x} cy={there.y} r={6} />
          </g>
        );
      })}
    </svg>
  );
}
