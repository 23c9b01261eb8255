// Starts the game that the page holds.

import { element, fill } from "./dom";
import { Game } from "./game";
import { follow } from "./live";
import { applyPreferences } from "./preferences";
import type { Payload } from "./protocol";
import { Screen } from "./screen";
import { Table } from "./table";
import { words } from "./words";

const mistake = element("div", { class: "banner mistake", role: "alert" });
const connection = element("div", { class: "banner", role: "alert" });
let current: { payload: Payload; game: Game; screen: Screen } | undefined;

function showMistake(heading: string, error: string): void {
  fill(mistake, error && element("strong", {}, heading), error && element("pre", {}, error));
}

async function start(edition: Document, payload: Payload): Promise<void> {
  const [random = 0n] = crypto.getRandomValues(new BigUint64Array(1));
  const seed = payload.live ? BigInt(payload.live.seed) : random;
  const table = await Table.open(payload, seed);
  const isSameGame = current?.game.layout.id === table.ask("layout").id;
  const game = new Game(table, payload, seed, isSameGame ? current?.game.snapshot() : undefined);
  const sheet = edition.querySelector<HTMLTemplateElement>("#sheet")?.content ?? new DocumentFragment();
  const screen = new Screen(game, payload, sheet);
  current?.game.close();
  current?.screen.root.remove();
  current = { payload, game, screen };
  document.body.append(screen.root);
  screen.show();
}

async function update(edition: Document): Promise<string> {
  const payload: Payload = JSON.parse(edition.querySelector("#payload")?.textContent ?? "");
  const isNew =
    payload.dossier !== current?.payload.dossier || payload.live?.seed !== current.payload.live?.seed;
  try {
    if (isNew) await start(edition, payload);
    showMistake(words().mistake, payload.live?.error ?? "");
  } catch (problem) {
    showMistake(words().cannotStart, String(problem));
  }
  return payload.live?.tag ?? "";
}

applyPreferences();
document.body.append(mistake, connection);
document.addEventListener("keydown", (event) => current?.screen.press(event));
window.addEventListener("beforeunload", (event) => {
  if (current && !current.game.isStored && current.game.view.isBegun) event.preventDefault();
});
void update(document).then((tag) => {
  const setReachable = (isReachable: boolean) => {
    if (isReachable === connection.hasChildNodes()) fill(connection, !isReachable && words().serverGone);
  };
  if (tag !== "") void follow(tag, { update, setReachable });
});
