// Holds the pages of the library's games against native code, plays each by tapping, and photographs it.
// Its arguments are a folder for the gallery and the screenshots, and then games. Without any it takes a sample.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Table } from "../../runtime/page/web/table";
import { open, playAgainstInterpreter, sizes } from "./support/browser";
import { output, scratch } from "./support/gamec";

// Between them: one word, two and vectors; histories, stacks, walls, chance and secrets.
const sample = ["connect-four", "chess", "go", "ludo", "quoridor", "2048", "goofspiel"];
const [folder = scratch("site"), ...named] = process.argv.slice(2);
const listed = () => JSON.parse(output("list", "--json")).map((game: { id: string }) => game.id);
const games: string[] = named.length > 0 ? named : process.argv.length > 2 ? listed() : sample;
output("gallery", ...games, "-o", folder);

const [seed, playouts, longest] = ["7", "10", "3000"];
const mostSequences = 3000;
const deepest = 6;
const movesBeforeScreenshot = 5;

for (const game of games) {
  const path = join(folder, "play", `${game}.html`);

  test(`${game} counts and plays as native code does`, async () => {
    const html = readFileSync(path);
    assert.ok(html.length < 1_000_000, `${html.length} bytes`);
    const table = await Table.open(
      JSON.parse(html.toString().match(/id="payload">(.*)<\/script>/)?.[1] ?? ""),
      0n,
    );
    let depth = 1;
    while (depth < deepest && table.ask("perft", String(depth)) < mostSequences) depth++;
    assert.equal(table.ask("perft", String(depth)), Number(output("perft", game, String(depth))));

    const flags = ["--seed", seed, "--playouts", playouts, "--max-moves", longest, "--lanes", "1", "--json"];
    const native = JSON.parse(output("bench", game, ...flags));
    assert.deepEqual(table.ask("playouts", seed, playouts, longest), {
      moves: Math.round(native.mean_moves * native.playouts),
      draws: native.draws,
      wins: Object.values(native.wins),
    });
  });

  test(`${game} is played by tapping, and fits both screens`, async (t) => {
    const page = await open(t, pathToFileURL(path).href, { hasTouch: true });
    await playAgainstInterpreter(page, [game], movesBeforeScreenshot);
    for (const [size, { viewport }] of Object.entries(sizes)) {
      await page.setViewportSize(viewport);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), size);
      await page.screenshot({ path: join(folder, "screenshots", `${game}-${size}.png`) });
    }
  });
}
