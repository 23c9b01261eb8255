// Saved games, as the files that `gamec play` reads and writes.

import { button, element, showDialog } from "./dom";
import type { Earlier } from "./keeper";
import { tr, tr_as } from "./messages";
import { language } from "./preferences";

export const largestFile = 16 << 20;

export function download(name: string, text: string): void {
  // As text/plain, some browsers would add to the name.
  const address = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href: address, download: name }).click();
}

/** As gamec reads it: UTF-8, or UTF-16 with a byte order mark. */
export async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const mark = (bytes[0] ?? 0) * 256 + (bytes[1] ?? 0);
  return new TextDecoder(mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8").decode(bytes);
}

export function askWhatToOpen(
  earlier: Earlier[],
  open: (file: File) => void,
  resume: (savedGame: string) => void,
): void {
  const input = element("input", { type: "file", hidden: true });
  input.addEventListener("change", () => {
    dialog.close();
    const file = input.files?.[0];
    if (file) open(file);
  });
  const entries = earlier.map(({ savedGame, time }, index) => {
    const choose = () => {
      dialog.close();
      resume(savedGame);
    };
    return element(
      "li",
      {},
      button(`earlier ${index}`, choose, {}, new Date(time).toLocaleString(language())),
    );
  });
  const dialog = showDialog(
    tr_as("a button", "Open"),
    tr_as("a button", "Close"),
    input,
    button("file", () => input.click(), { class: "primary" }, tr("Open a saved game…")),
    entries.length > 0 && element("h2", {}, tr("Earlier games")),
    element("ul", { class: "earlier" }, ...entries),
  );
}
