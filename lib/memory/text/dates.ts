export const DAY_MS = 86_400_000;

/** A date with no time is kept as midnight in UTC, which in the Americas is the day before. This is its midnight here. */
export function localMoment(ms: number): number {
  if (ms % DAY_MS !== 0) return ms;
  const day = new Date(ms);
  return new Date(day.getUTCFullYear(), day.getUTCMonth(), day.getUTCDate()).getTime();
}

/** "2031-04-05": the day on the calendar here. */
export function dayOf(ms: number): string {
  const offsetMs = ms % DAY_MS === 0 ? 0 : new Date(ms).getTimezoneOffset() * 60_000;
  return new Date(ms - offsetMs).toISOString().slice(0, 10);
}

/** Hours east of UTC, for abbreviations that name one zone only. */
const ZONES: Record<string, number> = {
  ...{ Z: 0, UTC: 0, GMT: 0, WET: 0, CET: 1, CEST: 2, EET: 2, EEST: 3, MSK: 3, HKT: 8, SGT: 8, JST: 9, KST: 9 },
  ...{ AEST: 10, AEDT: 11, BRT: -3, EDT: -4, EST: -5, CDT: -5, MDT: -6, MST: -7, PDT: -7, PST: -8 },
};
const MONTHS = "jan|ene feb|fev mar apr|abr may|mai jun jul aug|ago sep|set oct|out nov dec|dez|dic"
  .split(" ")
  .map((names) => new RegExp(`^(?:${names})`, "i"));
const TIME =
  /^(?:[T ,]+(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?(?: ?([ap]m))?)? ?([a-z]{1,4})? ?(?:([+-])(\d\d?):?(\d\d)?)?$/i;

/** Epoch milliseconds, or null when the text is no date or could be two (`01/02/2031`). A time with no zone is local. */
export function parseDate(written: string): number | null {
  const text = written.trim().replace(/^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i, "");
  if (text.length > 64) return null;
  if (/^\d{10}(?:\d{3})?$/.test(text)) return Number(text.padEnd(13, "0"));
  const date = readDay(text);
  const time = date && TIME.exec(text.slice(date.length));
  if (!date || !time) return null;
  const { year, month, day } = date;
  const midnight = new Date(Date.UTC(year, month - 1, day));
  if (midnight.getUTCMonth() !== month - 1 || midnight.getUTCFullYear() !== year) return null;

  const [
    clock,
    hour = "0",
    minute = "0",
    second = "0",
    fraction = "",
    half,
    zone,
    sign,
    east = "0",
    eastMinutes = "0",
  ] = time;
  const zoneHours = ZONES[zone?.toUpperCase() ?? "Z"];
  if (zoneHours === undefined || Number(hour) > 24 || Number(minute) > 59) return null;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const ms = Number(fraction.slice(0, 3).padEnd(3, "0"));
  if (clock && !zone && !sign)
    return new Date(year, month - 1, day, hours, Number(minute), Number(second), ms).getTime();
  const offset = zoneHours * 60 + (sign === "-" ? -1 : 1) * (Number(east) * 60 + Number(eastMinutes));
  const seconds = (hours * 60 + Number(minute) - offset) * 60 + Number(second);
  return midnight.getTime() + seconds * 1000 + ms;
}

function readDay(text: string) {
  const found = (match: RegExpExecArray, year?: string, month?: string, day?: string) => ({
    length: match[0].length,
    year: Number(year),
    month: Number(month) || MONTHS.findIndex((names) => names.test(month ?? "")) + 1,
    day: Number(day),
  });
  const ymd = /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)/.exec(text);
  if (ymd) return found(ymd, ymd[1], ymd[2], ymd[3]);
  const dayFirst = /^(\d\d?)(?:st|nd|rd|th)?[ -](?:de )?(\p{L}{3,})\.?,?[ -](?:de )?(\d{4})/u.exec(text);
  if (dayFirst) return found(dayFirst, dayFirst[3], dayFirst[2], dayFirst[1]);
  const monthFirst = /^(\p{L}{3,})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})/u.exec(text);
  if (monthFirst) return found(monthFirst, monthFirst[3], monthFirst[1], monthFirst[2]);
  const numeric = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})/.exec(text);
  if (!numeric) return null;
  const [, first, second, year] = numeric;
  if (Number(first) > 12 || Number(first) === Number(second)) return found(numeric, year, second, first);
  return Number(second) > 12 ? found(numeric, year, first, second) : null;
}
