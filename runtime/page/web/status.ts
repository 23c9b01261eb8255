// Where the game stands, in words: whose turn it is or how it ended, and the moves so far.

import { promptFor } from "./choices";
import { button, element, picture } from "./dom";
import { listed, spoken, tr, tr_as } from "./messages";
import type { Explanation, Layout, Ply, Result, View } from "./protocol";

export function playerName(layout: Layout, player: number): string {
  return spoken(layout.players[player]?.name ?? "chance");
}

/** The author's words come first. Without any, the rest is not folded away. */
export function explained({ words: own, detail }: Explanation): HTMLElement {
  if (own === "") return element("p", { class: "detail" }, detail);
  const rest = element(
    "details",
    {},
    element("summary", {}, tr_as("a button", "Details")),
    element("p", { class: "detail" }, detail),
  );
  return element("div", {}, element("p", { class: "own-words" }, own), rest);
}

function outcomeOf(layout: Layout, result: Result): HTMLElement[] {
  const reason =
    result.resigner === null ? spoken(result.rule) : tr("{} resigned", playerName(layout, result.resigner));
  const payoffs = result.payoffs.map(
    (sum, player) => `${playerName(layout, player)} ${sum > 0 ? "+" : ""}${sum}`,
  );
  const stakes = result.payoffs.some((sum) => Math.abs(sum) > 1) ? ` (${listed(payoffs)})` : "";
  return [
    element(
      "p",
      { class: "headline result" },
      element("strong", {}, result.outcome),
      element("span", {}, reason + stakes),
    ),
    ...result.grounds.map(explained),
  ];
}

export function statusOf(layout: Layout, view: View, isPaused: boolean): HTMLElement[] {
  const position = view.position;
  if (!position) return [];
  if (position.result) return outcomeOf(layout, position.result);
  const name = playerName(layout, view.player);
  const headline = {
    nobody: "",
    person: tr("{} to move", name),
    roll: tr("{} to roll", name),
    chance: isPaused ? tr("Paused") : tr("Chance is moving…"),
    computer: isPaused ? tr("Paused") : tr("{} is thinking…", name),
  }[view.awaited];
  const seat = layout.players[view.player]?.picture;
  const last = position.plies.at(-1);
  // The compiler makes up the names that start so, and they say nothing to a player.
  const stage =
    !/^(main$|choosing_|rolling_)/.test(position.stage) && view.awaited === "person"
      ? spoken(position.stage)
      : "";
  const remarks = [
    last && tr_as("a player and the last move", "{}: {}", playerName(layout, last.player), spoken(last.move)),
    stage,
  ].filter(Boolean);
  return [
    element(
      "p",
      { class: "headline" },
      seat !== undefined && picture(seat),
      element("strong", {}, headline),
      element("span", {}, remarks.join(" · ")),
    ),
    element("p", { class: "prompt" }, position.choices ? promptFor(position.choices) : ""),
  ];
}

export function moveList(layout: Layout, plies: Ply[], goBack: (count: number) => void): HTMLElement[] {
  return plies.map(({ player, move }, index) => {
    const text = `${index + 1}. ${playerName(layout, player)} ${move}`;
    const attributes = {
      title: tr("Go back to move {}", index + 1),
      tabindex: "-1",
      disabled: index === plies.length - 1,
    };
    return element(
      "li",
      {},
      button(`ply ${index}`, () => goBack(plies.length - 1 - index), attributes, text),
    );
  });
}
