// An index that Claude kept as a diary until it overflowed. The rules at its end no longer load.
import {
  type DemoFolder,
  dayOf,
  entriesOf,
  feedback,
  flat,
  project,
  reference,
  rule,
  user,
} from "@/lib/cli/demo/notes";

const DIARY = [
  ["Thermocouple drift", "Probe B reads 6 °C high above 900 °C.", "Added a two-point calibration per probe."],
  [
    "Serial reconnects",
    "The USB adapter drops when the relay clicks.",
    "The reader now reopens the port with back-off.",
  ],
  ["Ramp chart", "A twelve-hour firing drew 43,000 points.", "Downsampled to 800, keeping each peak."],
  ["Cone table", "Cone 6 depends on the speed of the last 100 °C.", "Heat work is now integrated, not looked up."],
  ["Power cuts", "A cut at 400 °C lost the whole log.", "Samples are flushed every ten seconds."],
  ["Glaze recipes", "Percentages did not add up to 100 with colourants.", "Additives are listed apart from the base."],
  ["Door sensor", "The reed switch bounces for 80 ms.", "Debounced in the driver, not in the rules."],
  ["Cost per firing", "The night tariff starts at 22:30.", "Energy is priced per half hour."],
  ["Shelf planner", "Tall vases collided with the shelf above.", "Stilts add 12 mm to a piece's height."],
  ["Cooling alerts", "People opened the lid at 300 °C and cracked plates.", "A message goes out at 120 °C."],
  ["Photo uploads", "Phone pictures arrived sideways.", "Orientation is applied before resizing."],
  ["Member bookings", "Two people booked the same bisque slot.", "A unique index on kiln and start settles it."],
  ["Element wear", "Time to 1,000 °C grew by 14 minutes in a year.", "The trend now predicts a replacement."],
  ["CSV export", "Spreadsheets read 1.200 as 1.2.", "Temperatures are written without separators."],
  ["Hold segments", "The controller counts a hold from first touch.", "The simulator now does the same."],
  ["Clay shrinkage", "Stoneware lost 12%, porcelain 15%.", "The size calculator asks for the clay body."],
  ["Wall display", "The e-ink panel ghosts after 20 partial updates.", "A full refresh runs each quarter hour."],
  ["Clock skew", "The board has no battery and boots in 1970.", "Logging waits for network time."],
  ["Vent fan", "Fumes peak between 300 and 600 °C.", "The fan relay follows that window."],
  ["Backups", "The SD card wore out.", "The database is copied to the studio laptop nightly."],
  ["Test tiles", "Nobody could find last spring's celadon tests.", "Tiles get a stamped number and a search page."],
  ["Candling", "Thick sculpture burst below 100 °C.", "Schedules may start with a drying soak."],
];
const KILNS = ["Big kiln", "Test kiln"];

const diary = KILNS.flatMap((kiln, round) =>
  DIARY.map(([topic, found, done], i) => {
    const firing = round * DIARY.length + i;
    const lines = round
      ? [`${topic}: the change made for the big kiln holds here too.`, `Checked in firing ${101 + firing}.`]
      : [found, done];
    const peak = `Firing ${101 + firing} peaked at ${1180 + ((firing * 17) % 60)} °C after ${9 + (firing % 4)} hours.`;
    return `## ${dayOf(330 - firing * 7)} ${kiln}: ${topic?.toLowerCase()}\n${[...lines, peak].map((line) => `- ${line}\n`).join("")}\n`;
  }),
).join("");

export const relaySafety = feedback(
  "never-switch-the-relay",
  15,
  "Tests and scripts must never switch the real heating relay",
  rule(
    "Never run anything that can switch the real heating relay. Use the simulator.",
    "a test left the elements on in an empty studio for twenty minutes.",
    "set `KILN_DRIVER=sim` for every command. The pins are in [[wiring]].",
  ),
);

const early = [
  flat(
    user(
      "potter-first",
      540,
      "A potter who codes in the evenings",
      "Runs a shared pottery studio and learned Python for this project. Prefers a plain function to a clever abstraction.",
    ),
  ),
  flat(
    reference(
      "wiring",
      480,
      "Which pin goes where on the controller board",
      "| Pin | Goes to |\n|---|---|\n| 17 | heating relay |\n| 22 | vent fan |\n| 27 | door switch |\n| SPI 0 | thermocouples A and B |",
    ),
  ),
];

const late = [
  relaySafety,
  feedback(
    "celsius-inside",
    44,
    "Temperatures are Celsius everywhere except on screen",
    rule(
      "Every temperature in the code is Celsius. Fahrenheit exists only on the wall panel.",
      "a Fahrenheit schedule was once read as Celsius, and only the upper limit stopped it.",
      "name variables `temp_c`.",
    ),
  ),
  feedback(
    "check-before-push",
    61,
    "Ask first before any push to the remote branch",
    rule(
      "Always ask first before you push commits to the remote branch.",
      "the controller pulls main every night, even during a firing.",
      "finish with a local commit and a summary.",
    ),
  ),
  project(
    "second-studio",
    9,
    "A neighbouring studio will share the server, with its own kilns",
    rule(
      "Every kiln, booking and recipe belongs to a studio.",
      "the neighbours want the logger but must not see our members.",
      "filter each query by `studio_id`.",
    ),
  ),
];

export const kilnLog: DemoFolder = {
  notes: [...early, ...late],
  index: `# Kiln log\n\n${entriesOf(early)}\n${diary}## Rules\n${entriesOf(late)}`,
};
