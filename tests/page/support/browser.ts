// A real browser, and a player who has only the page to go by.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, type TestContext } from "node:test";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { Running } from "./gamec";

export const sizes = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
} satisfies Record<string, BrowserContextOptions>;

export const key = (name: string) => `[data-key="${name}"]`;
export const text = (page: Page, selector: string) => page.locator(selector).innerText();

let browser: Promise<Browser> | undefined;
after(async () => (await browser)?.close());

/** A blank tab with storage of its own. The test fails if a script in it does. */
export async function newTab(t: TestContext, options: BrowserContextOptions = sizes.desktop): Promise<Page> {
  browser ??= chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  const context = await (await browser).newContext({ locale: "en", ...options });
  context.setDefaultTimeout(120_000);
  const errors: Error[] = [];
  context.on("weberror", (problem) => errors.push(problem.error()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return context.newPage();
}

export async function visit(page: Page, address: string): Promise<Page> {
  await page.goto(address);
  await page.locator(".screen, .mistake:not(:empty)").first().waitFor();
  assert.equal(await page.locator(".screen").count(), 1, await page.locator("body").innerText());
  return page;
}

export async function open(t: TestContext, address: string, options?: BrowserContextOptions): Promise<Page> {
  return visit(
    await newTab(t, { offline: address.startsWith("file:"), ...sizes.desktop, ...options }),
    address,
  );
}

export async function press(page: Page, selector: string): Promise<void> {
  const target = page.locator(selector).first();
  await (page.viewportSize()?.width === sizes.phone.viewport.width ? target.tap() : target.click());
}

export async function tapCells(page: Page, ...cells: string[]): Promise<void> {
  for (const cell of cells) await press(page, `[data-cell="${cell}"]`);
}

export function cellsOf(page: Page, selector: string): Promise<string[]> {
  return page.$$eval(`[data-cell]${selector}`, (cells) => cells.map((cell) => cell.dataset.cell as string));
}

/** The true moves so far, from the game that the page keeps. */
export function keptMoves(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const kept = Object.keys(localStorage).find((name) => name.startsWith("gamec game "));
    const saved: string = JSON.parse(localStorage.getItem(kept as string) as string).savedGame;
    return [...saved.matchAll(/^\d+\. (.*)$/gm)].map((line) => line[1] as string);
  });
}

export async function tapMove(page: Page, move: string): Promise<void> {
  const before = (await keptMoves(page)).length;
  const [route = "", label] = move.split("=");
  if (/^[a-z]{1,2}\d+(-|$)/.test(route)) {
    const inHand = `[data-label="${label}"]`;
    if (label !== undefined && (await page.locator(inHand).count()) > 0) await press(page, inHand);
    await tapCells(page, ...route.split("-"));
  }
  if ((await keptMoves(page)).length === before) await press(page, `[data-move="${move}"]`);
  assert.equal((await keptMoves(page))[before], move);
}

/** Rolls and takes the screen over, until a person is to move or the game has ended. */
export async function awaitTurn(page: Page): Promise<void> {
  for (;;) {
    await page.locator('.screen:not([data-awaited="chance"], [data-awaited="computer"])').waitFor();
    const asked = '[data-key="roll"], [data-key="take over"]';
    if ((await page.locator(asked).count()) === 0) return;
    await press(page, asked);
  }
}

export interface Answer {
  moves: string[];
  winners: string[] | null;
}

/** Taps out moves that the interpreter lists, with `wanted` ones first, and returns its last answer. */
export async function playAgainstInterpreter(
  page: Page,
  game: string[],
  most: number,
  wanted = /^$/,
): Promise<Answer> {
  const referee = new Running("play", ...game, "--json", "--interpret");
  try {
    let answer: Answer = JSON.parse(await referee.line());
    let random = 1;
    for (let made = 0, told = 0; ; made++) {
      await awaitTurn(page);
      for (const move of (await keptMoves(page)).slice(told)) {
        answer = JSON.parse(await referee.line(move));
        told++;
      }
      if (answer.winners !== null || made === most) return answer;
      const preferred = answer.moves.filter((move) => wanted.test(move));
      const moves = preferred.length > 0 ? preferred : answer.moves;
      random = (random * 48271) % 2147483647;
      await tapMove(page, moves[random % moves.length] as string);
    }
  } finally {
    referee.stop();
  }
}
