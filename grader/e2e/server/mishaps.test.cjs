// In Chromium: bad connections, double clicks, reloads and second tabs.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { button, checkPage, editorText, launch, logIn, openPage } = require("./browser.cjs");
const { Relay } = require("./relay.cjs");
const { Server, eventually, inMinutes, largerFiles, right, sleep, wrong } = require("./rig.cjs");

/** A class of one, and windows that reach it through a relay. `questions` has what each has asked. */
async function classroom(t, options) {
  const server = await Server.started(t, options);
  const [teacher, kim] = [await server.user("teacher", "instructor"), await server.user("kim")];
  const [relay, browser] = [await Relay.before(t, server), await launch(t)];
  const open = async (user, place, look) => {
    const page = Object.assign(await openPage(browser, relay, look), { questions: [], agrees: true });
    page.on("dialog", (dialog) => (page.questions.push(dialog.message()), page.agrees ? dialog.accept() : dialog.dismiss()));
    if (user) await logIn(page, user);
    await page.goto(place);
    return page;
  };
  return { server, teacher, kim, relay, open };
}

async function type(page, text, method = "type") {
  await page.click(".CodeMirror");
  await page.keyboard.press("Control+A");
  await page.keyboard[method](text);
}

/** The second click may come while the page is leaving, where Playwright's own would wait. */
async function clickTwice(page, target) {
  await target.scrollIntoViewIfNeeded();
  const { x, y } = await target.boundingBox();
  await target.evaluate((element) => void setTimeout(() => element.click(), 150));
  await page.mouse.click(x + 5, y + 5);
}

test("what is typed outlasts a cut or stalled connection, and the later draft wins", async (t) => {
  const { kim, relay, open } = await classroom(t);
  const saved = async () => (await kim.read("/problems/larger/drafts")).drafts.map(({ source }) => source);
  const page = await open(kim, "/problems/larger");
  await page.getByLabel("Language").selectOption("Python");
  for (const [text, spoil] of [["cut", () => relay.cut()], ["stalled", () => (relay.stalls = true)]]) {
    spoil();
    await type(page, text);
    if (text === "cut") await page.getByText("Draft kept only in this browser").waitFor();
    await page.goto("about:blank");
    assert.notDeepEqual(await saved(), [text]);
    relay.mend();
    await page.goto("/problems/larger");
    assert.equal(await editorText(page), text);
    await eventually(async () => (await saved())[0] === text);
  }

  relay.cut();
  await type(page, "older");
  await page.goto("about:blank");
  await kim.send("PUT", "/problems/larger/drafts", { language: "python", source: "newer, from elsewhere" });
  relay.mend();
  await page.goto("/problems/larger");
  assert.equal(await editorText(page), "newer, from elsewhere");

  await page.getByLabel("Language").selectOption("cpp20");
  assert.deepEqual([await page.textContent("#time-limit"), page.questions], ["2 s", []]);
  page.agrees = false;
  await page.setInputFiles("[type=file]", { name: "a.py", mimeType: "text/plain", buffer: Buffer.from(right) });
  assert.match(await eventually(() => page.questions[0]), /Replace your Python draft with a.py/);
  await page.getByLabel("Language").selectOption("Python");
  assert.equal(await editorText(page), "newer, from elsewhere");
  assert.notEqual(await page.textContent("#time-limit"), "2 s");
});

test("a double click or a lost reply spends one attempt, and a run does not hold Submit up", async (t) => {
  const { server, teacher, kim, relay, open } = await classroom(t);
  await teacher.assign("problems: [larger]\nmax_attempts: 5\n");
  const count = () => server.sql("SELECT COUNT(*) AS n FROM submissions")[0].n;
  const page = await open(kim, "/problems/larger", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByLabel("Language").selectOption("Python");
  await page.evaluate((text) => navigator.clipboard.writeText(text), wrong);
  await type(page, "Control+V", "press");
  relay.latency = 300;
  await clickTwice(page, button(page, "Submit"));
  await page.locator("#result [data-status]", { hasText: "Wrong answer" }).waitFor();
  assert.equal(count(), 1);
  await page.getByLabel("Language").selectOption("JavaScript");
  assert.notEqual(await editorText(page), wrong);
  await page.getByLabel("Language").selectOption("Python");

  await type(page, right, "insertText");
  Object.assign(relay, { latency: 0, losesReplies: true });
  await button(page, "Submit").click();
  await eventually(() => count() === 2);
  relay.cut();
  await page.getByText("The server cannot be reached", { exact: true }).waitFor();
  relay.mend();
  await page.reload();
  await button(page, "Submit").click();
  await page.locator("#result [data-status]", { hasText: "Accepted" }).waitFor();
  assert.equal(count(), 2);

  await page.route("**/api/v1/runs", () => {});
  await type(page, `${right}# again\n`, "insertText");
  await page.click("#run");
  await page.getByText("Running", { exact: true }).waitFor();
  await button(page, "Submit").click();
  await eventually(() => count() === 3);
});

test("a form's double click or reload makes its change once, and what destroys asks first", async (t) => {
  const { server, teacher, relay, open } = await classroom(t, { problems: ["larger", "second"] });
  const page = await open(teacher, "/manage/assignments/new");
  relay.latency = 300;
  await page.getByLabel("Title", { exact: true }).fill("Week 1");
  await page.getByRole("checkbox", { name: "The larger" }).check();
  await clickTwice(page, button(page, "Save"));
  await page.waitForURL("/manage/gradebook/1");

  await page.goto("/manage/people");
  await page.setInputFiles("[name=roster]", { name: "class.csv", mimeType: "text/csv", buffer: Buffer.from("Roll No,Name\n7,Asha Rao\n") });
  await page.locator('form[action="/manage/roster"] button').click();
  await page.getByLabel("Login for line 2").waitFor();
  await checkPage(page);
  await clickTwice(page, button(page, "Import these"));
  const welcome = await page.textContent("#link-3");
  await page.reload();
  assert.equal(await page.textContent("#link-3"), welcome);
  const student = await open(null, new URL(welcome).pathname);
  for (const name of ["password", "confirmation"]) await student.fill(`[name=${name}]`, "a long password");
  await clickTwice(student, button(student, "Save and log in"));
  await student.waitForURL("/");
  assert.equal(server.sql("SELECT COUNT(*) AS n FROM assignments")[0].n, 1);
  relay.latency = 0;

  const other = await student.context().newPage();
  await logIn(other, { login: "7", password: "a long password" });
  await button(student, "Log out").click();
  await student.waitForURL("/login*");

  await page.goto("/manage/gradebook/1");
  await page.click("summary");
  await page.setInputFiles("[name=gradebook]", { name: "book.csv", mimeType: "text/csv", buffer: Buffer.from("id,name,score\n7,Asha Rao,\n") });
  await button(page, "Fill it in").click();
  await button(page, "Download it").waitFor();
  await checkPage(page);

  await page.goto("/manage/problems");
  await teacher.act("/manage/upload", { package: { name: "third.zip", content: server.zip(largerFiles("Third")) } });
  await button(page, "Delete third").waitFor();
  page.agrees = false;
  await button(page, "Delete second").click();
  assert.match(page.questions.at(-1), /^Delete second/);
  assert.equal((await teacher.read("/problems")).problems.length, 3);
});

test("an open page follows a start, a mark, an extension and a rejudge", async (t) => {
  const { server, teacher, kim, open } = await classroom(t);
  const definition = (opens, more) => `title: Cup\nproblems: [larger]\nopens: ${opens}\ndeadline: 2099-01-01 12:00 UTC\n${more}\n`;
  const id = await teacher.assign(definition(inMinutes(30), "forbidden: {calls: [max]}"));
  const page = await open(kim, "/");
  await page.getByText(/starts in 00:(29|30|2\d):/).waitFor();
  const opens = inMinutes(0.1);
  await teacher.assign(definition(opens, "forbidden: {calls: [max]}"), id);
  await page.getByRole("link", { name: "The larger" }).first().waitFor();
  await page.goto(`/assignments/${id}`);
  await kim.judged(right);
  await teacher.act(`/manage/gradebook/${id}/students/2`, { "comment:larger": "See me" });
  await page.getByText("See me").waitFor();
  await teacher.assign(definition(opens, "extensions: {kim: 2 days}"), id);
  await page.getByText("extended for you").waitFor();
  await page.goto("/submissions/1");
  const rejudge = await teacher.act("/manage/rejudges");
  await server.settled();
  await sleep(500);
  await teacher.act(`${rejudge}/apply`);
  await page.locator("#result [data-status]", { hasText: "Accepted" }).waitFor();
  assert.deepEqual(page.faults, []);
});
