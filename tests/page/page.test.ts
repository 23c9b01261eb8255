// What a page does besides taking moves.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import {
  awaitTurn,
  cellsOf,
  keptMoves,
  key,
  newTab,
  open,
  press,
  tapCells,
  tapMove,
  text,
  visit,
} from "./support/browser";
import { output, pageOf, Running, scratch } from "./support/gamec";

const race = () => pageOf("tests/page/support/race.game");
const plies = (page: Page) => page.locator(".plies li").allTextContents();

async function load(page: Page, content: string | Buffer): Promise<void> {
  await press(page, key("open"));
  await page.locator("input[type=file]").setInputFiles(scratch("sent.saved", content));
}

test("targets are marked, and a refusal and a result are in the author's words", async (t) => {
  const page = await open(t, race());
  await tapCells(page, "b1");
  assert.deepEqual(await cellsOf(page, ".target"), ["b2"]);
  await tapCells(page, "c3");
  assert.equal(await text(page, ".notice .own-words"), "A pawn goes straight on, to an empty square.");
  assert.match((await page.locator(".notice .detail").textContent()) ?? "", /rule `walk`, race.game:\d+/);
  await tapMove(page, "b1-b2-b3-b4");
  assert.equal(await text(page, ".status .own-words"), "The first pawn to reach the fourth row wins.");
});

test("the computer plays at each strength in any seat, and undo goes back to a person's turn", async (t) => {
  const page = await open(t, pageOf("tic-tac-toe"));
  const seat = page.locator('[data-seat="cross"]');
  const strengths = await seat
    .locator("option")
    .evaluateAll((all) => all.map((one) => one.getAttribute("value")));
  assert.ok(strengths.length > 3);
  await tapCells(page, "a1", "b1", "c1", "b2", "b3", "a2");
  for (const strength of strengths.slice(1)) {
    await seat.selectOption(strength);
    await page.locator(".plies li").nth(6).waitFor();
    await seat.selectOption("person");
    await press(page, key("undo"));
  }
  await press(page, key("new"));
  await page.locator('[data-seat="nought"]').selectOption("easy");
  await tapCells(page, "b2");
  await awaitTurn(page);
  const played = await keptMoves(page);
  assert.equal(played.length, 2);
  await press(page, key("undo"));
  assert.deepEqual(await keptMoves(page), []);
  await press(page, key("redo"));
  assert.deepEqual(await keptMoves(page), played);
});

test("a hint finds the win", async (t) => {
  const page = await open(t, pageOf("tic-tac-toe"));
  await tapCells(page, "a1", "a2", "b1", "b2");
  await press(page, key("hint"));
  await press(page, '[data-hint="c1"]');
  assert.match(await text(page, ".result"), /cross wins/i);
});

test("a hand-over shows nothing, and then only the next player's secrets", async (t) => {
  const page = await open(t, pageOf("kuhn-poker"));
  const cardsInPage = async () => {
    const shown = (await page.locator(".screen").innerHTML()).match(/\b(jack|queen|king)\b/g);
    return [...new Set(shown)];
  };
  await page.locator(key("take over")).waitFor();
  const [first, second] = await keptMoves(page);
  for (const card of [first, second]) {
    assert.deepEqual(await cardsInPage(), []);
    await press(page, key("take over"));
    assert.ok((await page.locator(".to-move .token").getAttribute("aria-label")) === card);
    assert.deepEqual(await cardsInPage(), [card]);
    await visit(page, page.url());
    assert.deepEqual(await cardsInPage(), []);
    await press(page, key("take over"));
    await press(page, "[data-move]");
  }
});

test("a game survives a reload and a new game", async (t) => {
  const page = await open(t, pageOf("tic-tac-toe"));
  await tapCells(page, "a1", "b2");
  await visit(page, page.url());
  assert.deepEqual(await plies(page), ["1. cross a1", "2. nought b2"]);
  await press(page, key("new"));
  assert.deepEqual(await plies(page), []);
  await press(page, key("open"));
  await press(page, key("earlier 0"));
  assert.deepEqual(await keptMoves(page), ["a1", "b2"]);
});

test("the page and the REPL read each other's saved games", async (t) => {
  const page = await open(t, pageOf("tic-tac-toe"));
  await tapCells(page, "a1");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, key("save"))]);
  const path = scratch(download.suggestedFilename());
  await download.saveAs(path);
  const repl = new Running("play", "--load", path, "--json");
  t.after(() => repl.stop());
  assert.equal(JSON.parse(await repl.line()).last_move, "a1");
  await repl.line("c3");
  await repl.line(`:save ${path}`);
  await load(page, Buffer.from(`\ufeff${readFileSync(path, "utf8")}`, "utf16le"));
  await page.getByText("2. nought c3").waitFor();
});

test("a damaged or foreign save is refused with its cause, and the game stays", async (t) => {
  const page = await open(t, race());
  await tapMove(page, "a1-a2");
  const head = "gamec saved game 1\ngame: race\n";
  for (const [content, cause] of [
    [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0xff]), "sent.saved:1: this line is not UTF-8"],
    ["gamec saved game 1\ngame: go\nmoves:\n", "this is a game of `go`"],
    [`${head}option: trait = dice\nmoves:\n`, "played with `trait=dice`"],
    [`${head}moves:\n1. b1-b2\n2. b2-b3\n`, "sent.saved:5: move 2 does not fit"],
    [Buffer.alloc((16 << 20) + 1), "larger than 16 MB"],
  ] as const) {
    await load(page, content);
    await page.locator(".notice", { hasText: cause }).waitFor();
    assert.deepEqual(await plies(page), ["1. white a1-a2"]);
  }
});

for (const [trouble, script] of Object.entries({
  full: 'Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); }',
  denied:
    'Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } })',
})) {
  test(`${trouble} storage does not stop play`, async (t) => {
    const page = await newTab(t);
    await page.addInitScript(script);
    await visit(page, pageOf("tic-tac-toe"));
    await tapCells(page, "a1", "a2", "b1", "b2", "c1");
    assert.match(await text(page, ".result"), /cross wins/i);
    assert.match(await text(page, ".notKept"), /Save it to a file/);
  });
}

test("a game is played by keyboard, and its cells have labels", async (t) => {
  const page = await open(t, race());
  await page.locator('[data-cell][tabindex="0"]').focus();
  for (const name of ["ArrowRight", "Enter", "ArrowUp", "Enter", "Enter"]) await page.keyboard.press(name);
  assert.deepEqual(await keptMoves(page), ["b1-b2"]);
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "b2, white pawn");
  assert.match(await text(page, "[role=status]"), /black to move/i);
  await page.keyboard.press("u");
  assert.deepEqual(await keptMoves(page), []);
});

test("the theme follows the browser, and can be changed", async (t) => {
  const page = await open(t, race(), { colorScheme: "dark" });
  const ground = () => page.evaluate(() => getComputedStyle(document.documentElement).colorScheme);
  assert.equal(await ground(), "dark");
  await press(page, key("theme"));
  assert.equal(await ground(), "light");
});

test("names, notes and labels stay text", async (t) => {
  const markup = "</script></title><img src=x onerror=alert(1)><b id=planted>&amp;";
  const rules = scratch(
    "marked.game",
    `game "marked" "${markup}" extends "tic-tac-toe"
     note english "${markup}"
     decoration sign: label "${markup}" on b2
     // ${markup}
     rule never after place: require a1 in empty`,
  );
  const page = await open(t, pageOf(rules));
  await tapCells(page, "a1");
  assert.equal(await text(page, ".own-words"), markup);
  await press(page, key("rules"));
  assert.equal(await page.title(), markup);
  assert.equal(await page.locator(".drawing text", { hasText: markup }).count(), 1);
  assert.equal(await page.locator("#planted, img").count(), 0);
});

test("a served page follows its rule file", async (t) => {
  const base = 'game "draft" extends "tic-tac-toe"\noption big: flag = false\n';
  const rules = scratch("draft.game", base);
  const server = new Running("play", rules, "--web", "--port", "0", "-D", "big=true");
  t.after(() => server.stop());
  const page = await open(t, (await server.line()).match(/http\S+/)?.[0] as string);
  await tapCells(page, "a1", "b2", "c3");

  scratch("draft.game", `${base}rule no_centre after place: require centre in empty\n`);
  await page.locator(".mistake", { hasText: /draft.game:3:37: error: `centre`/ }).waitFor();
  await tapCells(page, "a2");

  scratch("draft.game", `${base}rule no_corner after place: require not big or c3 in empty\n`);
  await page.locator(".cutOff", { hasText: "move 3 of 4" }).waitFor();
  assert.deepEqual([await plies(page), await text(page, ".mistake")], [["1. cross a1", "2. nought b2"], ""]);

  scratch("draft.game", `${base}replace board squares(4, 4)\n`);
  await page.locator('[data-cell="d4"]').waitFor();
  assert.equal((await plies(page)).length, 4);
});

test("a gallery is searched in both languages, and leads to its games", async (t) => {
  const index = output("gallery", "tic-tac-toe", "qianzhi", "-o", scratch("site")).trim();
  const page = await newTab(t, { offline: true });
  await page.goto(pathToFileURL(index).href);
  await page.waitForFunction(() => [...document.images].every((image) => image.naturalWidth > 0));
  assert.deepEqual(await page.locator("section h2 [lang=en]").allTextContents(), ["examples", "movement"]);
  for (const [typed, found] of [
    ["ＴＩＣ-tac", "tic-tac-toe"],
    ["牵制", "qianzhi"],
  ]) {
    await page.locator("input").fill(typed as string);
    assert.equal(await page.locator("li:visible a.play").getAttribute("href"), `play/${found}.html`);
  }
  await press(page, "li:visible a.play");
  await page.locator(".shared", { hasText: "steps" }).waitFor();
});
