import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertInView, eventually, phones, site } from "./playground-support.js";
import { useBrowser } from "./support/browser.js";

const open = useBrowser();
const path = `${site}examples.html`;

test("each example runs on a phone, and its button copies its code", async () => {
  const page = await open({ path, ...phones[0], permissions: ["clipboard-read", "clipboard-write"] });
  await assertInView(page, "nav");
  for (const [index, name] of ["hero", "pit", "theme"].entries()) {
    const result = page.locator(".result > div").nth(index);
    await result.scrollIntoViewIfNeeded();
    assert.deepEqual(await result.locator("canvas").boundingBox(), await result.boundingBox());
    const first = await result.screenshot();
    await eventually(async () => assert.notDeepEqual(await result.screenshot(), first));
    await page.locator(".listing button").nth(index).click();
    const code = readFileSync(new URL(`../playground/examples/${name}.html`, import.meta.url), "utf8");
    await eventually(async () => assert.equal(await page.evaluate(() => navigator.clipboard.readText()), code));
  }
});
