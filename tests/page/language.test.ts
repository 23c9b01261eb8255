// A page, a rule sheet and a gallery, as a Chinese reader meets them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { key, newTab, open, press, tapCells, text, visit } from "./support/browser";
import { output, pageOf, scratch } from "./support/gamec";

const chinese = { locale: "zh-CN" };
output("gallery", "xiangqi", "-o", scratch("site"));
const address = (path: string) => pathToFileURL(scratch(`site/${path}`)).href;

/** Names, moves and addresses may be in Latin letters, but three words in a row are taken for a sentence. */
async function assertNoEnglish(page: Page): Promise<void> {
  const met = await page.evaluate(() => [
    document.title,
    ...["aria-label", "title", "placeholder"].flatMap((name) =>
      [...document.querySelectorAll(`[${name}]`)].map((one) => one.getAttribute(name)),
    ),
  ]);
  met.push(await text(page, "body"));
  assert.deepEqual(met.join("\n").match(/[a-z]+( [a-z]+){2,}/gi), null);
}

test("a refusal is in Chinese, and changes with the language, which is remembered", async (t) => {
  const page = await open(t, address("play/xiangqi.html"), chinese);
  const horse = () => page.locator('[data-cell="b1"]').getAttribute("aria-label");
  await tapCells(page, "b1", "d2");
  await press(page, ".notice summary");
  assert.match(await text(page, ".notice"), /不能这样走.*蹩马腿/s);
  assert.match((await horse()) ?? "", /红方的马/);
  await assertNoEnglish(page);
  await press(page, key("rules"));
  assert.match(await text(page, "dialog"), /红先黑后/);
  await assertNoEnglish(page);
  await page.keyboard.press("Escape");

  assert.equal(await text(page, key("language")), "English");
  await press(page, key("language"));
  assert.match(await text(page, ".notice"), /not allowed.*hobbles it/s);
  assert.match((await horse()) ?? "", /red horse/);
  await visit(page, page.url());
  assert.deepEqual([await page.title(), await text(page, key("language"))], ["Chinese Chess", "中文"]);
});

test("a result and a fault change with the language", async (t) => {
  const rules = `game "short" extends "tic-tac-toe"
    note names [zh] cross "叉方"
    state count: 0..1 = 1
    rule tally after place: if a1 in occupied { set count = count + 1 }
    // The centre wins.
    // [zh] 占中心者胜。
    end central: win when b2 in mine`;
  const page = await open(t, pageOf(scratch("short.game", rules)), { locale: "fr" });
  await tapCells(page, "a1");
  const fault = await text(page, ".notice .detail");
  await press(page, key("language"));
  assert.notEqual(await text(page, ".notice .detail"), fault);
  await page.keyboard.press("Escape");
  await tapCells(page, "b2");
  assert.match(await text(page, ".status"), /叉方胜.*占中心者胜/s);
  await press(page, key("language"));
  assert.match(await text(page, ".status"), /cross wins.*The centre wins/is);
});

test("a gallery and a sheet show one language at a time", async (t) => {
  const page = await newTab(t, chinese);
  await page.goto(address("index.html"));
  assert.match(await text(page, "main"), /示例.*中国象棋.*2 人.*1 个游戏/s);
  await assertNoEnglish(page);
  await press(page, 'a[href^="rules"]:visible');
  await page.locator(key("language")).waitFor();
  await assertNoEnglish(page);
  await press(page, key("language"));
  await page.emulateMedia({ media: "print" });
  assert.match(await text(page, "body"), /Red and Black take turns/);
  assert.doesNotMatch(await text(page, "body"), /红先黑后|中文/);
});

test("a browser that cannot start the runtime is told so", async (t) => {
  const page = await newTab(t, chinese);
  await page.addInitScript("delete window.WebAssembly");
  await page.goto(address("play/xiangqi.html"));
  assert.match(await text(page, ".mistake strong"), /^此浏览器无法运行本游戏/);
});
