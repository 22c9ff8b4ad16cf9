// A hiking app whose index is close to the limit, with notes in the older shapes.
import { bare, type DemoFolder, entriesOf, feedback, flat, project, reference, rule, user } from "@/lib/cli/demo/notes";

export const offlineFirst = feedback(
  "offline-first",
  171,
  "Every screen must work in airplane mode",
  rule(
    "Read from the local database and sync in the background. No screen waits for the network.",
    "most trails have no signal, and a spinner on a ridge is a safety problem.",
    "try each new screen in airplane mode. Conflicts follow [[sync-conflicts]].",
  ),
);

const notes = [
  offlineFirst,
  flat(
    feedback(
      "battery-budget",
      365,
      "Battery rule: recording may cost 4% an hour at most",
      rule(
        "Recording a hike may use at most 4% of the battery an hour.",
        "reviews fell to two stars when a release polled GPS every second.",
        "batch location updates, and draw nothing while the screen is off.",
      ),
    ),
  ),
  feedback(
    "no-surprise-pushes",
    83,
    "Do not push to the remote branch without asking",
    rule(
      "Do not push to a remote branch without asking first; local commits are fine.",
      "each push starts a forty-minute paid build.",
      "collect the commits and ask once.",
    ),
  ),
  feedback(
    "glove-sized-targets",
    52,
    "Buttons on the map are at least 56 points",
    rule(
      "Make every control on the map at least 56 points wide.",
      "winter testers could not pause a recording with gloves on.",
      "on the map and recording screens; settings may use the usual size.",
    ),
  ),
  project(
    "sync-conflicts",
    26,
    "Waypoints merge by id, and the newer title wins",
    rule(
      "Waypoints from two devices merge by id. For a hike's title the newer edit wins.",
      "people record on a watch and rename on the phone.",
      "never delete on conflict. See [[offline-first]].",
    ),
  ),
  project(
    "elevation-smoothing",
    6,
    "Ascent is summed after a 5 metre threshold",
    rule(
      "Total ascent ignores changes under 5 metres and prefers the barometer to GPS.",
      "a flat lakeside walk was showing 300 metres of climb.",
      "recompute old hikes lazily, when they are opened.",
    ),
  ),
  flat(
    reference(
      "map-tiles",
      610,
      "Where map tiles come from and how they are cached",
      "Vector tiles come from https://tiles.example.com and are kept for 90 days. A region is downloaded at zoom 8 to 14.",
    ),
  ),
  bare(
    reference(
      "simulator-routes",
      255,
      "Replaying a recorded hike in the simulator",
      "# Replaying a hike\n\nDrop a GPX file on the simulator window to replay it at ten times the speed.\n\n- `ridge.gpx` loses the signal twice.\n- `tunnel.gpx` jumps 2 km.",
    ),
  ),
  flat(
    user(
      "wants-screenshots",
      455,
      "Judges interface changes from screenshots",
      "Came to programming from design. Show a before and after screenshot, in light and dark, with any visible change.",
    ),
  ),
];

const RANGES = ["Alder", "Basalt", "Cinder", "Drift", "Ember", "Fern", "Gull", "Heron", "Ibex", "Juniper", "Kestrel"];
const PLACES = ["Ridge", "Pass", "Lakes", "Valley", "Coast", "Moor", "Falls", "Forest", "Gorge", "Plateau"];

const packs = RANGES.map((range, r) => {
  const rows = PLACES.map((place, p) => `| ${range} ${place} | ${18 + ((r * 37 + p * 11) % 90)} MB |\n`);
  return `\n## Offline map packs: ${range}\n| Pack | Size |\n|---|---|\n${rows.join("")}`;
});

export const trailhead: DemoFolder = { notes, index: `# Trailhead\n\n${entriesOf(notes)}${packs.join("")}` };
