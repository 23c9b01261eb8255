// Sees to it that no game is lost: it keeps the one in play, and those that something replaced.

import { recall, remember } from "./storage";

export interface Kept {
  savedGame: string;
  seats: Record<string, string>;
  /** What the command line asked for when this game began. */
  opening: string;
  /** Whether a player has moved. */
  isBegun: boolean;
}

export interface Earlier {
  savedGame: string;
  time: number;
}

const mostEarlierGames = 20;

function isKept(value: unknown): value is Kept {
  const kept = value as Partial<Kept> | null;
  return typeof kept?.savedGame === "string" && typeof kept.seats === "object" && kept.seats !== null;
}

function isEarlier(value: unknown): value is Earlier {
  const earlier = value as Partial<Earlier> | null;
  return typeof earlier?.savedGame === "string" && typeof earlier.time === "number";
}

export class Keeper {
  private lastSeen: string | undefined;
  private unstored: Earlier[] = [];

  constructor(private readonly key: string) {}

  kept(): Kept | undefined {
    const kept = recall(`game ${this.key}`);
    if (!isKept(kept)) return undefined;
    this.lastSeen = kept.savedGame;
    return kept;
  }

  /** False if the game will not survive a reload. */
  keep(game: Kept): boolean {
    const expected = this.lastSeen;
    const found = this.kept();
    // Another tab has been playing.
    if (found && found.savedGame !== expected && found.savedGame !== game.savedGame) this.setAside(found);
    const isStored = remember(`game ${this.key}`, game);
    if (isStored) this.lastSeen = game.savedGame;
    return isStored;
  }

  /** The latest first. */
  earlier(): Earlier[] {
    const stored = recall(`earlier ${this.key}`);
    return [...this.unstored, ...(Array.isArray(stored) ? stored.filter(isEarlier) : [])];
  }

  setAside({ savedGame, isBegun }: Kept): void {
    if (!isBegun) return;
    const others = this.earlier().filter((game) => !savedGame.startsWith(game.savedGame));
    const latest = { savedGame, time: Date.now() };
    const isStored = remember(`earlier ${this.key}`, [latest, ...others].slice(0, mostEarlierGames));
    this.unstored = isStored ? [] : [latest, ...this.unstored];
  }
}
