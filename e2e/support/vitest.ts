import { onTestFinished } from "vitest";
import { environmentFrom } from "@/lib/disk/environment";
import { Workspace } from "@/lib/disk/workspace";
import { Home } from "./home";

/** A home that goes when the running test ends. */
export function createHome() {
  const home = new Home();
  onTestFinished(() => home.close());
  return home;
}

/** The product's model and write path on a home, in this process. */
export const openWorkspace = (home, flags = {}) => new Workspace(environmentFrom(flags, home.env, home.dir));
