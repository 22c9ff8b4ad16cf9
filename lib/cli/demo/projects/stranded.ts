// Memory that Claude no longer loads: of a renamed repository, a deleted one, and one inside a container.
import { feedback, flat, indexed, project, reference, rule, user } from "@/lib/cli/demo/notes";

/** Saved while the repository was called birdcount. */
export const birdcount = indexed(
  feedback(
    "blur-rare-nests",
    190,
    "Never publish the exact position of a rare species",
    rule(
      "Snap sightings of rare species to a 10 km square before they leave the server.",
      "photographers flushed a nesting owl within a day of a precise pin.",
      "every export and map goes through `src/privacy/blur.py`.",
    ),
  ),
  feedback(
    "zero-is-data",
    240,
    "A count of zero differs from no count",
    rule(
      "Keep zero and missing apart in every table.",
      "filling the gaps with zeros showed a decline that never happened.",
      "use nullable integers in `src/counts/aggregate.py`.",
    ),
  ),
  project(
    "taxonomy-updates",
    132,
    "Species are stored by stable id, since names change yearly",
    rule(
      "Sightings refer to a species id. Names come from `data/taxonomy.csv`.",
      "one yearly update split a gull into three species.",
      "join on the id, and map splits by region. Totals follow [[zero-is-data]].",
    ),
  ),
  reference(
    "survey-protocol",
    375,
    "How volunteers count",
    "Five minutes at each of twelve points, within four hours of sunrise. The full text is in `docs/protocol.md`.",
  ),
  flat(
    user(
      "ecologist",
      720,
      "An ecologist who knows R better than Python",
      "Thinks in data frames. Show the R equivalent of an unfamiliar pandas call.",
    ),
  ),
);

/** The same repository today, as bird-atlas. */
export const birdAtlasFiles = {
  "README.md": "# Bird atlas\n\nFormerly birdcount.\n",
  "src/privacy/blur.py": "SQUARE_KM = 10\n",
  "src/counts/aggregate.py": "POINTS = 12\n",
  "data/taxonomy.csv": "id,name\n1,Wren\n",
  "docs/protocol.md": "# Survey protocol\n",
};

export const birdAtlas = indexed(
  project(
    "printed-atlas",
    5,
    "Maps must also print well in one colour",
    rule(
      "Each distribution map has a one-colour version that uses dot size for abundance.",
      "the club prints the atlas on a duplicator.",
      "never let hue alone carry meaning.",
    ),
  ),
);

export const jukebox = indexed(
  flat(
    project(
      "one-day-build",
      570,
      "An office jukebox, built in one day",
      rule(
        "Keep the queue in memory and skip the tests.",
        "it has to survive one party.",
        "choose whatever is quickest.",
      ),
    ),
  ),
  flat(
    reference(
      "speaker",
      571,
      "How to reach the kitchen speaker",
      "It shows up as `Kitchen-2` and forgets its pairing when unplugged.",
    ),
  ),
  flat(
    feedback(
      "one-vote-each",
      569,
      "One vote per person per song",
      rule(
        "Count one vote per browser for each song.",
        "somebody queued the same polka eleven times.",
        "key votes on a cookie.",
      ),
    ),
  ),
);

export const seedIngest = indexed(
  feedback(
    "keep-raw-files",
    36,
    "Suppliers' files are never edited in place",
    rule(
      "Leave each supplier's catalogue exactly as it arrived, and write cleaned rows elsewhere.",
      "a wrong germination rate could only be traced with the original.",
      "treat the inbox volume as read-only.",
    ),
  ),
  reference(
    "supplier-quirks",
    49,
    "Encodings and units by supplier",
    "Northfield sends Latin-1 with semicolons. Moss & Vine counts seeds per ounce.",
  ),
  project(
    "nightly-run",
    11,
    "The import runs at 02:00 and may be repeated safely",
    rule(
      "The import upserts by supplier and item code.",
      "the container restarts without warning.",
      "no step may append blindly; see [[supplier-quirks]].",
    ),
  ),
);
