// The reader's language and theme. They follow the browser's until they are chosen.

import { element } from "./dom";
import { recall, remember } from "./storage";

const root = document.documentElement;

// ../html.cpp writes one of these for each language, English first.
function offered(edition = document): HTMLMetaElement[] {
  return [...edition.querySelectorAll<HTMLMetaElement>('meta[name="application-name"]')];
}

function following(): HTMLMetaElement | undefined {
  const all = offered();
  return all[(all.findIndex(({ lang }) => lang === language()) + 1) % all.length];
}

function setLanguage(tag: string): void {
  root.lang = tag;
  document.title = titleOf(document);
}

export function language(): string {
  return root.lang;
}

export function titleOf(edition: Document): string {
  return offered(edition).find(({ lang }) => lang === language())?.content ?? "";
}

/** The one that `switchLanguage` goes on to, by its own name. */
export function nextLanguage(): HTMLElement {
  return element("span", { lang: following()?.lang }, following()?.dataset.called);
}

export function applyPreferences(): void {
  const wanted = [recall("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
  setLanguage(String(wanted.find((tag) => offered().some(({ lang }) => lang === tag)) ?? "en"));
  const darkness = matchMedia("(prefers-color-scheme: dark)");
  darkness.onchange = () => {
    root.dataset.theme = String(recall("theme") ?? (darkness.matches ? "dark" : "light"));
  };
  darkness.dispatchEvent(new Event("change"));
}

export function switchLanguage(): void {
  setLanguage(following()?.lang ?? language());
  remember("language", root.lang);
}

export function switchTheme(): void {
  root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
  remember("theme", root.dataset.theme);
}
