// Where the game stands, in words: whose turn it is or how it ended, and the moves so far.

import { promptFor } from "./choices";
import { button, element, picture } from "./dom";
import type { Explanation, Layout, Ply, Result, View } from "./protocol";
import { spoken, words } from "./words";

export function playerName(layout: Layout, player: number): string {
  return spoken(layout.players[player]?.name ?? "chance");
}

/** The author's words come first. Without any, the rest is not folded away. */
export function explained({ words: own, detail }: Explanation): HTMLElement {
  if (own === "") return element("p", { class: "detail" }, detail);
  const rest = element(
    "details",
    {},
    element("summary", {}, words().why),
    element("p", { class: "detail" }, detail),
  );
  return element("div", {}, element("p", { class: "own-words" }, own), rest);
}

function outcomeOf(layout: Layout, result: Result): HTMLElement[] {
  const names = result.winners.map((player) => playerName(layout, player));
  const headline = names.length > 0 ? words().win(names) : result.isLoss ? words().lost : words().draw;
  const reason =
    result.resigner === null ? spoken(result.rule) : words().resigned(playerName(layout, result.resigner));
  const payoffs = result.payoffs.map(
    (sum, player) => `${playerName(layout, player)} ${sum > 0 ? "+" : ""}${sum}`,
  );
  const stakes = result.payoffs.some((sum) => Math.abs(sum) > 1) ? ` (${payoffs.join(", ")})` : "";
  return [
    element(
      "p",
      { class: "headline result" },
      element("strong", {}, headline),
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
    person: words().toMove(name),
    roll: words().toRoll(name),
    chance: isPaused ? words().paused : words().chanceMoves,
    computer: isPaused ? words().paused : words().thinking(name),
  }[view.awaited];
  const seat = layout.players[view.player]?.picture;
  const last = position.plies.at(-1);
  // The compiler makes up the names that start so, and they say nothing to a player.
  const stage =
    !/^(main$|choosing_|rolling_)/.test(position.stage) && view.awaited === "person"
      ? spoken(position.stage)
      : "";
  const remarks = [last && `${playerName(layout, last.player)}: ${spoken(last.move)}`, stage].filter(Boolean);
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
    const text = `${index + 1}. ${playerName(layout, player)} ${spoken(move)}`;
    const attributes = {
      title: words().goBack(index + 1),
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
