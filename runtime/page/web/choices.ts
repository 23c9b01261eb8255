// The parts of a move that are not cells: words, numbers, things in hand and ways to turn a shape.

import { button, element, picture } from "./dom";
import { spoken, tr, tr_as } from "./messages";
import type { Action, Choices, Position, View } from "./protocol";

type Act = (...action: Action) => void;

function row(kind: string, buttons: (HTMLElement | false)[]): HTMLElement[] {
  return buttons.some(Boolean) ? [element("div", { class: `row ${kind}` }, ...buttons)] : [];
}

/** All the shapes of a row are drawn to one scale. */
function shape(svg: string): Element {
  const drawn = picture(svg);
  for (const side of ["width", "height"])
    drawn.setAttribute(side, String(0.22 * Number(drawn.getAttribute(side))));
  drawn.classList.add("shape");
  return drawn;
}

// What lies in a pile is tapped there.
function labelsToOffer(choices: Choices, position: Position, player: number): Choices["labels"] {
  const piles = [...(position.holdings[player] ?? []), ...position.shared].filter((one) => one.isPile);
  const held = new Set(piles.flatMap((pile) => pile.tokens.map((token) => token.name)));
  if (choices.cells.length > 0 || (choices.form !== null && choices.label === null)) return [];
  const labels = choices.labels.filter(({ label, isShape }) => isShape || !held.has(label));
  // Once a shape is picked up, its forms take the place of the other shapes.
  return choices.forms.length > 0 && choices.label !== null
    ? labels.filter(({ label }) => label === choices.label)
    : labels;
}

export function promptFor(choices: Choices): string {
  if (choices.placed.length > 0) return tr("Tap it again to lay it there.");
  if (choices.form === null && choices.forms.length > 0)
    return tr("Choose how it lies, or tap its cells one by one.");
  if (choices.targets.length === 0)
    return choices.cells.length > 0 && choices.complete.length === 0
      ? tr("This piece has no legal move. Tap where it should go to see why.")
      : "";
  if (choices.complete.length > 0) return tr("Tap a marked cell, or choose below.");
  return choices.cells.length > 0 ? tr("Tap the next cell.") : tr("Tap a marked cell.");
}

export function choiceRows(view: View, act: Act): HTMLElement[] {
  if (view.awaited === "roll")
    return row("", [button("roll", () => act("roll"), { class: "primary" }, tr_as("a button", "Roll"))]);
  const choices = view.position?.choices;
  if (!view.position || !choices) return [];
  const isBegun = choices.cells.length > 0 || choices.label !== null || choices.form !== null;

  const labels = labelsToOffer(choices, view.position, view.player).map(({ label, isShape, picture: svg }) =>
    button(
      `label ${label}`,
      () => act("choose", label),
      { "data-label": label, "aria-pressed": String(choices.label === label), "aria-label": spoken(label) },
      svg !== null && (isShape ? shape(svg) : picture(svg)),
      !isShape && spoken(label),
    ),
  );
  const forms = choices.forms.map((svg, index) =>
    button(
      `form ${index}`,
      () => act("turn", String(index)),
      {
        "data-form": String(index),
        "aria-pressed": String(choices.form === index),
        "aria-label": tr("Way {} to lay it", index + 1),
      },
      shape(svg),
    ),
  );
  // A word such as "pass" must not be lost behind a long run of bids.
  const isNumber = (move: { label: string }) => Number(/^-?\d/.test(move.label));
  const ordered = [...choices.complete].sort((one, other) => isNumber(one) - isNumber(other));
  const moves = ordered.map(({ move, label, picture: svg }) => {
    const text = label === "" || choices.placed.length > 0 ? tr("Play this move") : spoken(label);
    const attributes = { "data-move": move, class: isBegun ? "primary" : undefined };
    return button(`move ${move}`, () => act("play", move), attributes, svg !== null && picture(svg), text);
  });
  // A piece that was only picked up is put down by another tap, and the page need not shift for a button.
  const isPickedUp = choices.cells.length === 1 && choices.label === null && moves.length === 0;
  const cancel =
    isBegun && !isPickedUp && button("cancel", () => act("cancel"), {}, tr_as("a button", "Cancel"));
  return [...row("labels", labels), ...row("forms", forms), ...row("moves", [...moves, cancel])];
}
