// The search of a gallery's index.

import { applyPreferences, language, switchLanguage } from "./preferences";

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
  const count = language() === "zh" ? `${found} 个游戏` : `${found} ${found === 1 ? "game" : "games"}`;
  document.querySelector("[role=status]")?.replaceChildren(count);
}

applyPreferences();
search?.addEventListener("input", filter);
document.querySelector("button")?.addEventListener("click", () => {
  switchLanguage();
  filter();
});
filter();
