import { expect, test } from "vitest";
import { followNote } from "./entry-following";
import { carryOver, openForm, opensInForm, typeInto } from "./form-model";

const head = (type) => `---\nname: a\ndescription: b\ntype: ${type}\n---\n`;

test("typing and taking it back gives the same text", () => {
  for (const text of [
    `${head("feedback")}R.\n\n**Why:** w\n\n## Log\nx`,
    `${head("user")}\nMe.\n`,
    head("user"),
    "Bare.",
  ]) {
    const form = openForm(text);
    const typed = typeInto(form, { name: "x: ", rule: "Do. Why: half", why: "", body: "new " });
    expect(typed.fields.rule).toBe("Do. Why: half");
    const { type: _, ...original } = form.fields;
    expect(typeInto(typed, original).text).toBe(text);
  }
});

test("a new note takes the folder's labels, and keeps its text when the type changes", () => {
  const labels = { why: "**Por quê:**", howToApply: "**Como aplicar:**" };
  const typed = typeInto(openForm(head("feedback")), { rule: "R.", why: "w", howToApply: "h" }, labels);
  const body = "R.\n\n**Por quê:** w\n\n**Como aplicar:** h\n";
  expect(typed.text).toBe(`${head("feedback")}\n${body}`);
  expect(typeInto(typed, { type: "user" }, labels)).toMatchObject({ layout: "body", fields: { body } });
});

test("a note that three fields would misrepresent opens as Markdown", () => {
  expect(opensInForm(`${head("feedback")}R.\n**Why:** a\n**Why:** b`)).toBe(false);
  expect(opensInForm(`${head("project")}Intro\n\n## Plan\nx`)).toBe(false);
  expect(opensInForm("No frontmatter")).toBe(false);
  expect(opensInForm(`${head("project")}Just a fact.`)).toBe(true);
});

test("whether an entry follows is not decided by a half-typed name or description", () => {
  let content = { text: head("user"), title: "a", hook: "own" };
  let following = null;
  const type = (name, description) => {
    const text = `---\nname: ${name}\ndescription: ${description}\n---\n`;
    following = followNote(following, content, text);
    content = { text, title: following.title.word, hook: following.hook.word };
    return [content.title, content.hook];
  };
  expect(type("ab", "own")).toEqual(["ab", "own"]);
  expect(type("", "ow")).toEqual(["a", "own"]);
  expect(type("x", "")).toEqual(["x", "own"]);
  content.title = "My title";
  expect(type("xy", "y")).toEqual(["My title", "own"]);
});

test("what is typed at the ends of a field outlives a change to the text", () => {
  const form = openForm(`${head("feedback")}R.\n\n**Why:** w\n`);
  const typed = typeInto(form, { name: "a ", rule: "Do not ", why: "\nw\n", howToApply: " " });
  const merged = carryOver(typed, typed.text.replace("** w", "** theirs"));
  expect(merged.fields).toMatchObject({ name: "a ", rule: "Do not ", why: "\ntheirs\n", howToApply: " " });
  expect(typeInto(merged, { rule: "Do not push" }).text).toBe(`${head("feedback")}Do not push\n\n**Why:** theirs\n`);

  const body = typeInto(openForm(`${head("user")}Me.\n`), { body: "\nMe.\n" });
  expect(carryOver(body, body.text.replace("name: a", "name: b")).fields.body).toBe("\nMe.\n");
});

test("any mix of filled, changed and emptied rule fields reads back", () => {
  const bodies = ["", "\nR.\n", "\n**Why:** w\n", "**How to apply:** h", "\nR.\n\n**Why:** w\n**How to apply:** h\n"];
  const values = (word) => [undefined, "", `New ${word}.`];
  for (const body of bodies) {
    const form = openForm(head("feedback") + body);
    for (const rule of values("rule"))
      for (const why of values("why"))
        for (const howToApply of values("how")) {
          const changes = JSON.parse(JSON.stringify({ rule, why, howToApply }));
          const { text, fields } = typeInto(form, changes);
          expect({ ...openForm(text).fields, body: fields.body }, JSON.stringify([body, changes, text])).toEqual(
            fields,
          );
        }
  }
});

test("a label typed inside a first rule does not swallow another field", () => {
  const { text } = typeInto(openForm(head("feedback")), { rule: "Do. Why: half", why: "whole" });
  expect(text).toContain("Do. Why: half\n\n**Why:** whole\n");
});
