// Starts the game that the page holds.

import { element, fill, template } from "./dom";
import { Game } from "./game";
import { inflated } from "./inflate";
import { follow } from "./live";
import { applyPreferences } from "./preferences";
import type { Payload } from "./protocol";
import { Screen } from "./screen";
import { Table } from "./table";

const mistake = element("div", { class: "banner mistake", role: "alert" });
const connection = element("div", { class: "banner", role: "alert" });
let current: { payload: Payload; game: Game; screen: Screen } | undefined;

function showMistake(heading: "mistake" | "cannot-start", error: string): void {
  fill(mistake, error && element("strong", {}, template(heading)), error && element("pre", {}, error));
}

async function start(edition: Document, payload: Payload): Promise<void> {
  const [random = 0n] = crypto.getRandomValues(new BigUint64Array(1));
  const seed = payload.live ? BigInt(payload.live.seed) : random;
  const table = await Table.open(payload, seed);
  const sheet = element("template");
  sheet.innerHTML = new TextDecoder().decode(await inflated(payload.sheet));
  const isSameGame = current?.game.layout.id === table.ask("layout").id;
  const game = new Game(table, payload, seed, isSameGame ? current?.game.snapshot() : undefined);
  const screen = new Screen(game, edition, sheet.content);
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
    showMistake("mistake", payload.live?.error ?? "");
  } catch (problem) {
    showMistake("cannot-start", String(problem));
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
    if (isReachable === connection.hasChildNodes()) fill(connection, !isReachable && template("server-gone"));
  };
  if (tag !== "") void follow(tag, { update, setReachable });
});
