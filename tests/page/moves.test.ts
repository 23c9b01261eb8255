// Whole games by clicks and taps, for each kind of move.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cellsOf, keptMoves, open, playAgainstInterpreter, press, sizes, tapCells } from "./support/browser";
import { pageOf } from "./support/gamec";

const sampler = "tests/page/support/race.game";
const kinds: Record<string, { game: string[]; shows: RegExp }> = {
  "placing stones": { game: ["tic-tac-toe"], shows: /^b2$/ },
  routes: { game: [sampler, "-D", "trait=routes"], shows: /-.*-/ },
  promotions: { game: [sampler, "-D", "trait=promotions"], shows: /-.*=queen/ },
  "drops from a hand": { game: [sampler, "-D", "trait=drops"], shows: /^\w+=rook/ },
  shapes: { game: [sampler, "-D", "trait=shapes"], shows: /-.*-.*=ell/ },
  dice: { game: [sampler, "-D", "trait=dice"], shows: /^[1-6]$/ },
  "secret bids": { game: ["liars-dice", "-D", "dice_each=1"], shows: /^\d,\d$/ },
  passes: { game: ["go", "-D", "size=9"], shows: /^pass$/ },
};

// The screens differ in layout and in how a press arrives, not in the moves, so they take the kinds by turns.
for (const [index, [kind, { game, shows }]] of Object.entries(kinds).entries()) {
  const size = index % 2 === 0 ? "phone" : "desktop";
  test(`a whole game of ${kind}, on a ${size}`, async (t) => {
    const page = await open(t, pageOf(...game), sizes[size]);
    const { winners } = await playAgainstInterpreter(page, game, 200, shows);
    assert.ok((await keptMoves(page)).some((move) => shows.test(move)));
    const result = await page.locator(".result strong").textContent();
    assert.equal(result, winners?.length ? `${winners[0]} wins` : "A draw");
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
}

for (const [size, options] of Object.entries(sizes)) {
  test(`a shape is turned, tried and laid, on a ${size}`, async (t) => {
    const page = await open(t, pageOf(sampler, "-D", "trait=shapes"), options);
    await press(page, '[data-label="ell"]');
    assert.equal(await page.locator("[data-form]").count(), 4);
    const laid = new Set<string>();
    for (const form of [0, 1, 2, 3]) {
      await press(page, `[data-form="${form}"]`);
      await tapCells(page, "b3");
      laid.add((await cellsOf(page, ".chosen")).join("-"));
    }
    assert.deepEqual([...laid].sort(), ["b2-a3-b3", "b2-b3-c3", "a3-b3-b4", "b3-c3-b4"].sort());
    assert.deepEqual(await keptMoves(page), []);
    await tapCells(page, "b3");
    assert.deepEqual(await keptMoves(page), [`${[...laid].at(-1)}=ell`]);
  });
}
