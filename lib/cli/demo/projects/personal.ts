// A free-form index, a folder that a setting moved, and the user's own files.
import { type DemoFolder, dayOf, feedback, indexed, project, reference, rule, user } from "@/lib/cli/demo/notes";

export const dotfiles: DemoFolder = {
  notes: [],
  index: `# Dotfiles

## Layout
- Each top-level directory is a package, linked into place with \`stow\`.
- Settings for one machine go in \`~/.zshrc.local\`, which is never committed.

## Shell
- Start-up must stay under 80 ms; measure with \`zsh -i -c exit\`.
- Version managers load on first use (${dayOf(200)}).
- Scripts are POSIX sh, because the router has no bash.

## Editor
- Plugins are pinned in the lock file and updated by hand.
- The leader key is the space bar. Do not remap \`s\`.

## Things that went wrong
- ${dayOf(430)}: \`stow --adopt\` overwrote the git config. Commit before using it.
- ${dayOf(95)}: the terminal lost its colours inside tmux until \`Tc\` was set.
`,
};

export const fieldGuide = indexed(
  user(
    "writes-for-beginners",
    345,
    "Writes the guide for people on their first foraging walk",
    "Teaches weekend mushroom walks. Readers know no Latin and hold the phone in one muddy hand.",
  ),
  feedback(
    "never-say-safe",
    160,
    "Never call a species safe to eat",
    rule(
      'Never write that a species is "safe". Describe it, and list its look-alikes first.',
      "a page cannot see what the reader is holding.",
      "on every species page, in the order of [[page-outline]].",
    ),
  ),
  feedback(
    "british-spelling",
    125,
    "British spelling and metric sizes",
    rule("Use British spelling and centimetres.", "the printed edition does.", "in prose and captions, not in CSS."),
  ),
  reference(
    "page-outline",
    64,
    "The sections of a species page, in order",
    "1. Dangerous look-alikes\n2. Cap, gills and stem\n3. Spore print\n4. Habitat and season\n\nThe wording follows [[never-say-safe]].",
  ),
  project(
    "photo-credits",
    14,
    "Every photograph carries its photographer and licence",
    rule(
      "The build fails on a photograph with no credit.",
      "club members lend pictures on that condition.",
      "put the credit in the sidecar file beside the image.",
    ),
  ),
);

export const researcher = indexed(
  feedback(
    "primary-sources",
    90,
    "Cite the specification, not a post about it",
    rule(
      "Quote the specification or the changelog, with its version.",
      "two answers taken from blog posts were a major version out of date.",
      "when only a post exists, say so and give its date.",
    ),
  ),
  user(
    "answer-first",
    185,
    "Wants the conclusion in the first line",
    "Reads reports on a phone. Conclusion first, evidence after.",
  ),
);

export const userFiles = {
  "CLAUDE.md": "# Everywhere\n\n- Be brief. Skip the recap at the end.\n- Say so when you have not run something.\n",
  "rules/commits.md": "Write commit subjects in the imperative, under 60 characters.\n",
  "agents/researcher.md":
    "---\nname: researcher\ndescription: Looks things up and reports back\nmemory: user\n---\n\nFind the primary source, then answer.\n",
};
