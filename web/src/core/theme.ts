// Light or dark: the system's choice, until the user makes one.
import { byId } from "./dom";
import { effect } from "./signal";
import { Preference, recall } from "./storage";

const theme = new Preference("theme", "");

export function mountTheme(): void {
  effect(() => (document.documentElement.style.colorScheme = theme.value));
  addEventListener("storage", () => (theme.value = recall("theme") ?? "")); // a lesson's frames follow its page
  byId("theme").onclick = () => {
    const dark = theme.value ? theme.value === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    theme.save(dark ? "light" : "dark");
  };
}
