// The editor's tabs, in Chromium.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { button, checkPage, editorText, launch, link, logIn, openPage } = require("./browser.cjs");
const { pytestFiles, rawZip, stacks, sum, sumFiles } = require("./provided.cjs");
const { Server, isFull } = require("./rig.cjs");

const tabsOf = (page) => page.getByRole("tab").allTextContents();
const tab = (page, name) => page.getByRole("tab", { name, exact: true });
const choose = (page, name, content) => page.setInputFiles("[type=file]", { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

/** Clicks the button, and gives those answers to the questions that follow. */
async function answering(page, name, ...answers) {
  const answer = (dialog) => dialog.accept(answers.shift());
  page.on("dialog", answer);
  await button(page, name).click();
  page.off("dialog", answer);
  assert.deepEqual(answers, []);
}

test("the editor has a tab for each file, and takes a zip", async (t) => {
  const server = new Server(t, { problems: [] });
  server.addProblem("sum", sumFiles('[sum.h, "*.c"]'));
  if (isFull) server.addProblem("stack", pytestFiles);
  await server.start();
  const kim = await server.user("kim");
  const browser = await launch(t);
  const page = await openPage(browser, server);
  await logIn(page, kim);
  await page.goto("/problems/sum");
  assert.deepEqual(await tabsOf(page), ["sum.h", "sum.c", "main.c read-only"]);
  await button(page, "Submit").click();
  await page.getByText("sum.h was not handed in").waitFor();

  await tab(page, "sum.h").focus();
  for (const key of ["ArrowLeft", "Tab", "Tab", "x"]) await page.keyboard.press(key);
  assert.equal(await editorText(page), sumFiles()["main.c"]);
  await tab(page, "main.c read-only").press("Home");
  await page.click(".CodeMirror");
  await page.keyboard.type("// header");
  await answering(page, "New file", "main.c", "notes.txt", "more.c");
  await page.keyboard.type("// more");
  await answering(page, "Rename", "도움.c");
  await page.getByText("Draft saved").waitFor();

  // What is typed while the server is out of reach outlasts a reload too.
  await page.route("**/drafts", (route) => route.fulfill({ status: 429 }));
  await page.click(".CodeMirror");
  await page.keyboard.type("!");
  await page.reload();
  await page.unroute("**/drafts");
  assert.deepEqual([await tabsOf(page), await editorText(page)], [["sum.h", "sum.c", "도움.c", "main.c read-only"], "// header"]);
  await tab(page, "도움.c").click();
  assert.equal(await editorText(page), "// more!");

  page.once("dialog", (dialog) => dialog.accept());
  await choose(page, "hw.zip", rawZip([["hw/sum.h", sum["sum.h"]], ["hw/adding.c", sum["sum.c"].replaceAll("\n", "\r\n")], ["hw/main.c", "junk"], ["__MACOSX/hw/._sum.h", "\0"]]));
  await page.getByText("Opened adding.c, sum.h.").waitFor();
  assert.deepEqual(await tabsOf(page), ["sum.h", "adding.c", "main.c read-only"]);
  await checkPage(page);
  await button(page, "Submit").click();
  await page.locator("#result [data-status]", { hasText: "Accepted" }).waitFor();
  assert.deepEqual((await kim.read("/submissions/1/source")).files, [{ filename: "adding.c", source: sum["sum.c"] }, { filename: "sum.h", source: sum["sum.h"] }]);

  await answering(page, "Start over", "");
  assert.deepEqual([await tabsOf(page), await editorText(page)], [["sum.h", "sum.c", "main.c read-only"], ""]);
  await page.goto("/submissions/1");
  await link(page, "Open in the editor").click();
  await tab(page, "adding.c").click();
  assert.equal(await editorText(page), sum["sum.c"]);

  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new globalThis.DataTransfer();
    for (const name of ["a.c", "b.c"]) dropped.items.add(new File([`// ${name}`], name));
    return dropped;
  });
  await page.dispatchEvent(".CodeMirror-scroll", "drop", { dataTransfer });
  await tab(page, "b.c").click();
  await answering(page, "Remove", "");
  assert.deepEqual(await tabsOf(page), ["sum.h", "adding.c", "a.c", "main.c read-only"]);
  assert.deepEqual(page.faults, []);

  await t.test("and runs the visible unit tests", { skip: !isFull }, async () => {
    const phone = await openPage(browser, server, { colorScheme: "dark", viewport: { width: 360, height: 740 } });
    await logIn(phone, kim);
    await phone.goto("/problems/stack");
    assert.deepEqual([await tabsOf(phone), await phone.isVisible("#own")], [["stack.py", "test_open.py read-only"], false]);
    await choose(phone, "stack (1).py", stacks.crashing);
    await phone.getByText("Opened stack.py.").waitFor();
    await button(phone, "Run the tests").click();
    await phone.getByRole("heading", { name: "0 of 1 tests passed" }).waitFor();
    assert.match(await phone.textContent("#trial .unit-tests"), /test_one_item.*stack.py:9.*IndexError/s);
    await checkPage(phone);
    await button(phone, "Submit").click();
    await phone.locator("#result .unit-tests").waitFor();
    await checkPage(phone);
  });
});
