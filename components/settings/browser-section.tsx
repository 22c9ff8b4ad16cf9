import { setTheme, THEMES, type Theme, themeStore } from "@/components/shell/theme";
import { Select } from "@/components/ui/fields";
import { singleKeys } from "@/components/ui/hotkeys";
import { Section } from "@/components/ui/page";
import { Setting } from "./setting";

const THEME_LABELS: Record<Theme, string> = { system: "As the system", light: "Light", dark: "Dark" };

export function BrowserSection() {
  const theme = themeStore.useValue();
  return (
    <Section title="In this browser">
      <div className="panel divide-y">
        <Setting label="Theme">
          {(control) => (
            <Select {...control} value={theme} onChange={({ target }) => setTheme(target.value as Theme)}>
              {THEMES.map((one) => (
                <option key={one} value={one}>
                  {THEME_LABELS[one]}
                </option>
              ))}
            </Select>
          )}
        </Setting>
        <Setting label="Single-key shortcuts" hint="Turn them off if speech or switch input sets them off.">
          {(control) => (
            <input
              {...control}
              type="checkbox"
              className="size-4"
              defaultChecked={singleKeys.get()}
              onChange={({ target }) => singleKeys.set(target.checked)}
            />
          )}
        </Setting>
      </div>
    </Section>
  );
}
