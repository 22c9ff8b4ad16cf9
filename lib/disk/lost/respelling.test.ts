import { expect, test } from "vitest";
import { isRespelling } from "./respelling";

test.each([
  [true, "C--Users-ana-app", "/mnt/c/Users/ana/app", "/home/ana"],
  [true, "-mnt-d-work-app", "D:\\work\\app", "C:\\Users\\ana"],
  [true, "d--work-app", "D:\\work\\app", "C:\\Users\\ana"],
  [true, "--wsl-localhost-Ubuntu-22-04-home-ana-app", "/home/ana/app", "/home/ana"],
  [true, "--wsl--Debian-home-ana-app", "/home/ana/app", "/home/ana"],
  [true, "-Users-bob-code-app", "/home/ana/code/app", "/home/ana"],
  [true, "-root-code-app", "/home/ana.silva/code/app", "/home/ana.silva"],
  [true, "-Users-ana-silva-code-app", "/home/ana.silva/code/app", "/home/ana.silva"],
  [true, "-home-ana-code-app", "/var/home/ana/code/app", "/var/home/ana"],
  [false, "E--work-app", "/mnt/d/work/app", "/home/ana"],
  [false, "-home-ana-old-app", "/home/ana/app", "/home/ana"],
  [false, "-Users-bob-work-app", "/home/ana/app", "/home/ana"],
  [false, "-srv-app", "/opt/app", "/home/ana"],
])("%s: %s is a spelling of %s", (expected, slug, root, home) => {
  expect(isRespelling(slug, root, home)).toBe(expected);
});
