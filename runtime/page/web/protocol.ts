// The JSON that the page is built with, and that the table answers in. ../view.cpp and ../document.cpp write it.

/** The parts of a compiled game, each deflated and in base64. */
export interface Code {
  runtime: string;
  engine: string;
  dossier: string;
  /** By language. */
  catalogues: Record<string, string>;
}

export interface Payload extends Code {
  /** Packed as the code is. */
  sheet: string;
  worker: string;
  live: Live | null;
}

export interface Live {
  tag: string;
  error: string;
  savedGame: string;
  seats: Record<string, string>;
  seed: string;
}

export interface Cell {
  name: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Layout {
  id: string;
  options: string[];
  players: { name: string; picture: string }[];
  strengths: string[];
  usualStrength: string;
  width: number;
  height: number;
  isSquared: boolean;
  cells: Cell[];
}

export interface Explanation {
  /** What the author of the rule wrote about it, if anything. */
  words: string;
  detail: string;
}

/** One explanation in each language, or else in English alone. */
export type Wordings = Record<string, Explanation>;

export interface Holding {
  name: string;
  isPile: boolean;
  tokens: { name: string; count: number; picture: string }[];
  text: string;
  cells: string[];
}

export interface Choices {
  cells: string[];
  placed: string[];
  label: string | null;
  form: number | null;
  targets: string[];
  complete: { move: string; label: string; picture: string | null }[];
  labels: { label: string; isShape: boolean; picture: string | null }[];
  forms: string[];
  /** The label of every legal move. */
  words: string[];
}

export interface Result {
  winners: number[];
  outcome: string;
  resigner: number | null;
  rule: string;
  payoffs: number[];
  grounds: Explanation[];
}

export interface Ply {
  /** Negative for chance. */
  player: number;
  move: string;
}

export interface Position {
  picture: string | null;
  contents: Record<string, string>;
  holdings: Holding[][];
  shared: Holding[];
  scores: number[];
  stage: string;
  plies: Ply[];
  choices: Choices | null;
  result: Result | null;
}

export interface View {
  awaited: "nobody" | "person" | "roll" | "chance" | "computer";
  player: number;
  seats: string[];
  followsChance: boolean;
  isBegun: boolean;
  canUndo: boolean;
  canRedo: boolean;
  /** While the screen is being passed to this player, there is no position. */
  handover: number | null;
  position: Position | null;
}

export interface Thought {
  move: string;
  cells: string[];
}

/** What changes the table, and answers nothing. */
export type Action =
  | [name: "tap" | "choose" | "turn" | "play" | "seat", argument: string]
  | [name: "undo", count?: string]
  | [name: "redo" | "new" | "resign" | "cancel" | "roll" | "take over"]
  | [name: "load", origin: string, savedGame: string];

export interface Answers {
  layout: Layout;
  view: View;
  save: string;
  keep: string;
  /** Why some move no longer fits. */
  resume: Wordings | null;
  /** What that language calls the names of the rules. */
  speak: Record<string, string>;
  translate: string;
  think: Thought;
  hint: Thought;
  perft: number;
  playouts: { moves: number; draws: number; wins: number[] };
}

export type Reply<Value> = { value: Value } | { error: Wordings };
