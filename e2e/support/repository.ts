import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { daysAgo } from "./home";

/** Commits these files, `days` ago, and gives the commit's id. Null deletes a file. */
export function commit(home, dir, days, subject, files) {
  if (!fs.existsSync(join(dir, ".git", "HEAD"))) home.git(dir, "init");
  for (const [path, text] of Object.entries(files)) {
    if (text === null) fs.rmSync(join(dir, path));
    else home.write(join(dir, path), text);
  }
  home.git(dir, "add", "--all");
  const date = daysAgo(days).toISOString();
  const env = { ...home.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
  const author = ["-c", "user.name=t", "-c", "user.email=t@example.com"];
  execFileSync("git", [...author, "commit", "-m", subject], { cwd: dir, env, stdio: "pipe" });
  return home.git(dir, "rev-parse", "HEAD").toString().trim();
}
