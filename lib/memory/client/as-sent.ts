// The client cleans memory text on its way into a request. This happens after the cut, so all of it still counts.

/** Joiners and the two emoji selectors stay, because visible text needs them. */
const INVISIBLE = /(?!\t|\n|\u200c|\u200d|\ufe0e|\ufe0f)[\p{Cc}\p{Cf}\p{Co}\p{Cs}\p{DI}\p{NChar}]/gu;

const OWN_TAGS = [
  "system-reminder",
  "task-notification",
  "teammate-message",
  "command-(?:name|message|args)",
  "local-command-(?:stdout|stderr|caveat)",
  "bash-(?:input|stdout|stderr)",
  "user-prompt-submit-hook",
  "tool-use-error",
  "function-results",
  "tick",
];
const OWN_TAG = new RegExp(`[<＜](?=[ /]{0,9}(?:${OWN_TAGS.join("|").replaceAll("-", "[-_]")})(?![\\w-]))`, "gi");

export const visibleOnly = (text: string) => text.replace(/\r\n?|[\u2028\u2029]/g, "\n").replace(INVISIBLE, "");

export const asSent = (text: string) => visibleOnly(text).replace(OWN_TAG, "<\\");

/** Project memory is sent as one quotation, into which a line's own `> ` marks disappear. */
export const withoutQuoteMarks = (text: string) => text.replace(/^(?:> )+/gm, "");
