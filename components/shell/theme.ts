import { createStore } from "@/components/data/store";

export const THEMES = ["system", "light", "dark"] as const;
export type Theme = (typeof THEMES)[number];

const saved = typeof document === "undefined" ? undefined : document.documentElement.dataset.theme;
export const themeStore = createStore<Theme>(THEMES.find((theme) => theme === saved) ?? "system");

export function setTheme(theme: Theme): void {
  localStorage.setItem("theme", theme);
  document.documentElement.dataset.theme = theme;
  themeStore.set(theme);
}
