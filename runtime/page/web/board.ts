// The runtime's picture of the board, under a button for each cell.

import { element, fill, picture } from "./dom";
import { listed, spoken, tr_as } from "./messages";
import type { Cell, Layout, Position } from "./protocol";

const arrows: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

// A small board is not blown up beyond this.
const largestScale = 2.6;
const thinnestToTap = 20;

export class Board {
  readonly root = element("div", { class: "board", role: "group" });
  private readonly drawing = element("div", { class: "drawing" });
  private readonly buttons = new Map<Cell, HTMLButtonElement>();
  private drawn: string | null = null;
  private cursor: HTMLButtonElement | undefined;

  constructor(layout: Layout, tap: (cell: string) => void) {
    const share = (length: number, whole: number) => `${(100 * length) / whole}%`;
    for (const cell of layout.cells) {
      const button = element("button", { type: "button", "data-cell": cell.name, tabindex: "-1" });
      Object.assign(button.style, {
        left: share(cell.x - cell.width / 2, layout.width),
        top: share(cell.y - cell.height / 2, layout.height),
        width: share(cell.width, layout.width),
        height: share(cell.height, layout.height),
      });
      button.classList.toggle("thin", Math.min(cell.width, cell.height) < thinnestToTap);
      button.addEventListener("click", () => tap(cell.name));
      button.addEventListener("focus", () => this.moveCursor(button));
      button.addEventListener("keydown", (event) => this.steer(cell, event));
      this.buttons.set(cell, button);
    }
    this.moveCursor([...this.buttons.values()][0]);
    this.root.classList.toggle("squared", layout.isSquared);
    this.root.style.setProperty("--ratio", String(layout.width / layout.height));
    this.root.style.setProperty("--widest", `${largestScale * layout.width}px`);
    fill(this.root, this.drawing, ...this.buttons.values());
  }

  show(position: Position | null, hinted: string[]): void {
    const svg = position?.picture ?? null;
    if (svg !== this.drawn) fill(this.drawing, svg !== null && picture(svg));
    this.drawn = svg;
    this.root.hidden = svg === null;
    this.root.setAttribute("aria-label", tr_as("a label", "Board"));
    const choices = position?.choices;
    const targets = new Set(choices?.targets);
    this.root.classList.toggle(
      "opening",
      choices?.cells.length === 0 && choices.label === null && choices.form === null,
    );
    this.root.classList.toggle("crowded", targets.size > 40);
    for (const [{ name }, button] of this.buttons) {
      const content = position?.contents[name];
      const order = (choices?.cells.lastIndexOf(name) ?? -1) + 1;
      const isChosen = order > 0 || choices?.placed.includes(name) === true;
      button.classList.toggle("target", targets.has(name));
      button.classList.toggle("taken", content !== undefined);
      button.classList.toggle("chosen", isChosen);
      button.classList.toggle("hinted", hinted.includes(name));
      button.textContent = order > 0 && choices && choices.cells.length > 1 ? String(order) : "";
      const remarks = [targets.has(name) && tr_as("a cell", "legal"), isChosen && tr_as("a cell", "chosen")];
      const label = [name, content === undefined ? tr_as("a cell", "empty") : spoken(content), ...remarks];
      button.setAttribute("aria-label", listed(label.filter((part) => part !== false)));
      button.title = content === undefined ? "" : `${name}: ${spoken(content)}`;
    }
  }

  /** Points out the cells that some state names. */
  point(cells: string[]): void {
    for (const [{ name }, button] of this.buttons) button.classList.toggle("pointed", cells.includes(name));
  }

  flip(): void {
    this.root.classList.toggle("flipped");
  }

  /** False if there is no board to take it. */
  focus(): boolean {
    this.cursor?.focus({ preventScroll: true });
    return document.activeElement === this.cursor;
  }

  // The board is one stop for the Tab key.
  private moveCursor(button: HTMLButtonElement | undefined): void {
    if (this.cursor) this.cursor.tabIndex = -1;
    this.cursor = button;
    if (button) button.tabIndex = 0;
  }

  // To the nearest cell that way, which on a board of any shape may lie a little aside.
  private steer(from: Cell, event: KeyboardEvent): void {
    const arrow = arrows[event.key];
    if (!arrow) return;
    event.preventDefault();
    const sign = this.root.classList.contains("flipped") ? -1 : 1;
    let least = Number.POSITIVE_INFINITY;
    let nearest: HTMLButtonElement | undefined;
    for (const [cell, button] of this.buttons) {
      const ahead = sign * ((cell.x - from.x) * arrow[0] + (cell.y - from.y) * arrow[1]);
      const aside = Math.abs((cell.x - from.x) * arrow[1] - (cell.y - from.y) * arrow[0]);
      if (ahead < 1 || ahead + 2 * aside >= least) continue;
      least = ahead + 2 * aside;
      nearest = button;
    }
    nearest?.focus();
  }
}
