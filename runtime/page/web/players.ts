// A card for each player, with the seat, the score and what the player holds; and one for what all share.

import type { Board } from "./board";
import { button, element, fill, picture } from "./dom";
import { spoken, tr, tr_as } from "./messages";
import type { Action, Choices, Holding, Layout, View } from "./protocol";

interface Card {
  root: HTMLElement;
  name: HTMLElement;
  score: HTMLElement;
  seat: HTMLSelectElement;
  holdings: HTMLElement;
}

function strengthCalled(name: string): string {
  const called: Record<string, string> = {
    random: tr_as("a strength in a menu", "random"),
    easy: tr_as("a strength in a menu", "easy"),
    casual: tr_as("a strength in a menu", "casual"),
    normal: tr_as("a strength in a menu", "normal"),
    strong: tr_as("a strength in a menu", "strong"),
  };
  return called[name] ?? name;
}

export class Players {
  readonly root = element("div", { class: "players" });
  private readonly shared = element("section", { class: "card holdings shared" });
  private readonly cards: Card[];

  constructor(
    private readonly layout: Layout,
    private readonly board: Board,
    private readonly act: (...action: Action) => void,
  ) {
    this.cards = layout.players.map((player) => {
      const name = element("h2");
      const score = element("span", { class: "score" });
      const seat = element("select", { "data-seat": player.name });
      const holdings = element("div", { class: "holdings" });
      seat.addEventListener("change", () => act("seat", `${player.name} ${seat.value}`));
      const heading = element("div", { class: "heading" }, picture(player.picture), name, score, seat);
      return { root: element("section", { class: "card" }, heading, holdings), name, score, seat, holdings };
    });
    fill(this.root, this.shared, ...this.cards.map((card) => card.root));
  }

  show(view: View): void {
    const position = view.position;
    for (const [index, card] of this.cards.entries()) {
      const name = spoken(this.layout.players[index]?.name ?? "");
      const isToMove = view.awaited !== "nobody" && view.player === index;
      const score = position?.scores[index];
      card.root.classList.toggle("to-move", isToMove);
      card.root.classList.toggle("winner", position?.result?.winners.includes(index) === true);
      card.name.textContent = name;
      card.score.textContent = score === undefined ? "" : tr_as("on a player's card", "score {}", score);
      this.showSeat(card.seat, name, view.seats[index] ?? "person");
      const choices = isToMove ? position?.choices : null;
      fill(card.holdings, ...(position?.holdings[index] ?? []).map((one) => this.holding(one, choices)));
    }
    // A word that fits something in the player's own hand means that.
    const fromShared = this.cards.some((card) => card.holdings.querySelector("button"))
      ? null
      : position?.choices;
    fill(this.shared, ...(position?.shared ?? []).map((one) => this.holding(one, fromShared)));
  }

  // A list that is open must not be made again under the reader's finger.
  private showSeat(select: HTMLSelectElement, player: string, who: string): void {
    const label = tr("Who plays {}", player);
    if (select.value === who && select.getAttribute("aria-label") === label) return;
    const option = (value: string) =>
      element(
        "option",
        { value },
        value === "person" ? tr_as("a label", "Person") : tr("Computer: {}", strengthCalled(value)),
      );
    fill(select, ...[...new Set(["person", ...this.layout.strengths, who])].map(option));
    select.value = who;
    select.setAttribute("aria-label", label);
  }

  private holding(holding: Holding, choices: Choices | null | undefined): HTMLElement {
    const tokens = holding.tokens.map(({ name, count, picture: svg }) => {
      const label = count > 1 ? `${count} × ${spoken(name)}` : spoken(name);
      const attributes = { class: "token", title: label, "aria-label": label };
      const parts = [picture(svg), count > 1 && element("b", {}, String(count))];
      if (!holding.isPile || !choices?.words.includes(name)) {
        return element("span", { ...attributes, role: "img" }, ...parts);
      }
      const state = { "data-label": name, "aria-pressed": String(choices.label === name) };
      return button(`held ${name}`, () => this.act("choose", name), { ...attributes, ...state }, ...parts);
    });
    const text = holding.isPile && tokens.length === 0 ? "–" : spoken(holding.text);
    const name = element("span", { class: "name" }, spoken(holding.name));
    const root = element("div", { class: "holding" }, name, text && element("b", {}, text), ...tokens);
    root.addEventListener("pointerenter", () => this.board.point(holding.cells));
    root.addEventListener("pointerleave", () => this.board.point([]));
    return root;
  }
}
