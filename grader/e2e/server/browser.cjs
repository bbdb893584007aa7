// Chromium, with pages that note every script error, blocked resource and outside request.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const axe = require("axe-core");
const { chromium } = require("playwright-core");

const button = (page, name) => page.getByRole("button", { name, exact: true });
const link = (page, name) => page.getByRole("link", { name, exact: true });
const editorText = (page) => page.evaluate(() => document.querySelector(".CodeMirror").CodeMirror.getValue());

function chromiumPath() {
  return (
    process.env.CHROMIUM ??
    process.env.PATH.split(":")
      .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => path.join(folder, name)))
      .find(fs.existsSync)
  );
}

async function launch(t) {
  const browser = await chromium.launch({ executablePath: chromiumPath(), args: ["--disable-gpu", "--disable-quic"] });
  t.after(() => browser.close());
  return browser;
}

/** A new user's window. Its `faults` must stay empty. */
async function openPage(browser, server, options = {}) {
  const context = await browser.newContext({
    baseURL: server.url,
    locale: "en-GB",
    timezoneId: "Asia/Seoul",
    viewport: { width: 1280, height: 860 },
    ...options,
  });
  context.setDefaultTimeout(Number(process.env.TEST_PATIENCE_MS ?? 300_000)); // it only turns a hang into a failure
  const page = Object.assign(await context.newPage(), { faults: [] });
  page.on("pageerror", (error) => page.faults.push(error.message));
  page.on("console", (message) => {
    if (message.type() === "error" && !/status of 4\d\d/.test(message.text())) page.faults.push(message.text());
  });
  page.on("request", (request) => {
    if (!request.url().startsWith(server.url) && !request.url().startsWith("data:")) page.faults.push(request.url());
  });
  return page;
}

async function logIn(page, { login, password }) {
  await page.goto("/login");
  await page.locator("[name=login]:focus").waitFor(); // autofocus can come after the load event
  await page.keyboard.type(login);
  await page.keyboard.press("Tab");
  await page.keyboard.type(password);
  await page.keyboard.press("Enter");
  await page.waitForURL("/");
}

/** It breaks no rule of WCAG 2.1 AA that axe can check, and needs no sideways scrolling. */
async function checkPage(page) {
  await page.evaluate(axe.source);
  const violations = await page.evaluate(async () => {
    // The editor scrolls with the keys of a field outside that element.
    const { violations } = await window.axe.run({ exclude: ".CodeMirror-scroll" }, { runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"] });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  });
  assert.deepEqual(violations, [], page.url());
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${page.url()} is too wide`);
  assert.deepEqual(page.faults, [], page.url());
}

module.exports = { button, checkPage, chromiumPath, editorText, launch, link, logIn, openPage };
