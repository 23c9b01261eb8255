// The search of a gallery's index.

import { addLanguageButton } from "./language_button";
import { applyPreferences, language } from "./preferences";

const search = document.querySelector("input");

// Case, accents and the full-width forms of a Chinese keyboard make no difference.
function folded(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

function filter(): void {
  const wanted = folded(search?.value ?? "").split(/\s+/);
  let found = 0;
  for (const family of document.querySelectorAll("section")) {
    family.hidden = true;
    for (const card of family.querySelectorAll("li")) {
      const text = folded(card.dataset.words ?? "");
      card.hidden = !wanted.every((word) => text.includes(word));
      family.hidden &&= card.hidden;
      if (!card.hidden) found++;
    }
  }
  const count = document.querySelector<HTMLElement>(`[lang="${language()}"] > output`);
  const { prompt = "", one = "", many = "" } = count?.dataset ?? {};
  count?.replaceChildren((found === 1 ? one : many).replace("{}", String(found)));
  for (const name of ["placeholder", "aria-label"]) search?.setAttribute(name, prompt);
}

applyPreferences();
addLanguageButton(filter);
search?.addEventListener("input", filter);
filter();
