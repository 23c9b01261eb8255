// The button that changes the language of a gallery's index or of a rule sheet.

import { button, fill } from "./dom";
import { nextLanguage, switchLanguage } from "./preferences";

export function addLanguageButton(onSwitch?: () => void): void {
  const press = () => {
    switchLanguage();
    fill(made, nextLanguage());
    onSwitch?.();
  };
  const made = button("language", press, {}, nextLanguage());
  document.querySelector("header")?.append(made);
}
