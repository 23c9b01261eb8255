// Shows a rule sheet in one of its languages.

import { addLanguageButton } from "./language_button";
import { applyPreferences } from "./preferences";

applyPreferences();
addLanguageButton();
