// The reader's language and theme. They follow the browser's until they are chosen.

import type { Language } from "./protocol";
import { recall, remember } from "./storage";

const root = document.documentElement;

export function language(): Language {
  return root.lang === "zh" ? "zh" : "en";
}

export function applyPreferences(): void {
  const chosen = recall("language") ?? navigator.language;
  root.lang = String(chosen).startsWith("zh") ? "zh" : "en";
  const darkness = matchMedia("(prefers-color-scheme: dark)");
  darkness.onchange = () => {
    root.dataset.theme = String(recall("theme") ?? (darkness.matches ? "dark" : "light"));
  };
  darkness.dispatchEvent(new Event("change"));
}

export function switchLanguage(): void {
  root.lang = language() === "zh" ? "en" : "zh";
  remember("language", root.lang);
}

export function switchTheme(): void {
  root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
  remember("theme", root.dataset.theme);
}
