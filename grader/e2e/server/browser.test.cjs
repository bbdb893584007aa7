const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { button, checkPage, editorText, launch, link, logIn, openPage } = require("./browser.cjs");
const { Server, inMinutes, isFull, largerFiles, right, source, wrong } = require("./rig.cjs");

async function choosePassword(page, send) {
  for (const name of ["password", "confirmation"]) await page.fill(`[name=${name}]`, "a long password");
  await checkPage(page);
  await button(page, send).click();
}

test("from the first start, through a wrong answer and a right one, to the gradebook", async (t) => {
  const server = new Server(t, { problems: [] });
  server.write("config.yaml", "limits: {explanation: 120s}\n"); // so that a slow machine finds the same
  for (const part of ["problems/maze", "reference"]) fs.cpSync(path.join(source, part), path.join(server.folder, part), { recursive: true });
  await server.start();
  const browser = await launch(t);
  const solutions = path.join(source, "problems/maze/submissions");

  const teacher = await openPage(browser, server);
  await teacher.goto(server.setup);
  await teacher.getByLabel("Login").fill("teacher");
  await choosePassword(teacher, "Make the account");
  await link(teacher, "People").click();
  await button(teacher, "Make a join code").click();
  const joinLink = await teacher.textContent("#join-link");
  await link(teacher, "Assignments").click();
  await link(teacher, "New assignment").click();
  await teacher.getByLabel("Title").fill("Homework 3");
  await teacher.getByLabel("Deadline", { exact: true }).fill(inMinutes(3 * 24 * 60).slice(0, 16));
  await teacher.getByRole("checkbox", { name: "Maze search" }).check();
  await teacher.getByLabel("Points for Maze search").fill("40");
  await button(teacher, "Save").click();
  await teacher.getByRole("heading", { name: "Homework 3: gradebook" }).waitFor();

  const student = await openPage(browser, server, { permissions: ["clipboard-read", "clipboard-write"], viewport: { width: 1280, height: 1220 } });
  await student.goto(joinLink);
  await student.fill("[name=login]", "2026001");
  await student.getByLabel("Name").fill("Student");
  await choosePassword(student, "Join");
  await link(student, "Homework 3").click();
  await link(student, "Maze search").click();
  await button(student, "Copy the input of sample 1").click();
  await student.getByText("Copied").first().waitFor();
  assert.equal(await student.evaluate(() => navigator.clipboard.readText()), fs.readFileSync(path.join(source, "problems/maze/samples/1.in"), "utf8"));
  assert.match(await editorText(student), /int main\(\)/);

  const mistaken = fs.readFileSync(path.join(solutions, "wrong_answer/never_moves_left.py"), "utf8");
  await student.getByLabel("Language").selectOption("Python");
  await student.click(".CodeMirror");
  await student.keyboard.press("Control+A");
  await student.evaluate((text) => navigator.clipboard.writeText(text), mistaken);
  await student.keyboard.press("Control+V");
  await student.getByText("Draft saved").waitFor();
  await student.reload();
  assert.equal(await editorText(student), mistaken);
  await student.click(".CodeMirror");
  await student.keyboard.press("Control+Enter");
  await student.getByRole("heading", { name: "Right output" }).waitFor();
  assert.deepEqual(await student.locator("#trial pre").allTextContents(), ["15\n", "15\n"]);

  // From the editor to Submit by keyboard alone, past the student's own input and Run.
  await student.click("#own summary");
  await student.click(".CodeMirror-line", { position: { x: 9, y: 9 } });
  for (const key of ["Escape", "Tab", "Tab", "Tab"]) await student.keyboard.press(key);
  assert.equal(await student.evaluate(() => document.activeElement.id), "submit");
  await student.keyboard.press("Enter");
  await student.getByRole("heading", { name: "Smallest failing input found" }).waitFor();
  assert.equal(await student.textContent("#result [data-status]"), "Wrong answer");
  const [input, expected, actual] = await student.locator("#result pre").allTextContents();
  assert.match(input, /^\d \d\n([01]+\n)+$/);
  assert.deepEqual([Number(expected) > 0, actual], [true, "0\n"]);
  assert.ok(await student.isVisible("#result svg"));
  await checkPage(student);
  if (process.env.GRADER_SCREENSHOT) {
    await student.evaluate(() => document.querySelector(".CodeMirror").CodeMirror.scrollTo(0, 0));
    await student.screenshot({ path: process.env.GRADER_SCREENSHOT });
  }
  await student.click("#result [data-run]");
  await student.getByRole("heading", { name: "Wrong output" }).waitFor();
  assert.equal(await student.inputValue("#input"), input);
  assert.ok(await student.isVisible("#result svg"));
  const listing = await student.context().newPage();
  await listing.goto("/submissions/1");
  await listing.click("#result [data-run]");
  await listing.getByRole("heading", { name: "Wrong output" }).waitFor();
  await listing.close();
  await teacher.locator(".grades a.bad").waitFor();

  await student.setInputFiles("[type=file]", path.join(solutions, "accepted/solution.cpp"));
  await student.waitForFunction(() => document.querySelector("[name=language]").value === "cpp20");
  await button(student, "Submit").click();
  await student.locator("#result [data-status]", { hasText: "Accepted" }).waitFor();
  await student.locator("#recent .good").waitFor();

  await teacher.locator(".grades a.good", { hasText: "40" }).waitFor();
  const [download] = await Promise.all([teacher.waitForEvent("download"), link(teacher, "Export grades").click()]);
  assert.deepEqual(fs.readFileSync(await download.path(), "utf8").split(/\r?\n/), ["id,name,total,maze,status,late,comment,notes", "2026001,Student,40,40,graded,,,", ""]);
  assert.deepEqual([...teacher.faults, ...student.faults], []);
});

test("every page is accessible, fits a phone, and loads nothing from elsewhere", async (t) => {
  const server = new Server(t);
  server.addProblem("larger", {
    ...largerFiles(),
    "statement.en.md": "$\\vec{a}*b*c \\le \\sqrt{n}$ ![A dot](dot.svg) ![Far](https://elsewhere.invalid/a.png) [x](javascript:alert(1)) <script>alert(1)</script>\n",
    "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>',
  });
  await server.start();
  const [teacher, kim] = [await server.user("teacher", "instructor"), await server.user("kim", "student", "긴".repeat(40))];
  await teacher.assign(`title: Cup\nproblems: [larger]\nopens: ${inMinutes(-5).replace(/\d\dZ/, "00Z")}\ndeadline: 2099-01-01 12:00\ntimezone: UTC\nscoreboard: icpc\n`);
  await kim.judged(wrong);
  await teacher.act("/manage/rejudges");
  await teacher.act("/manage/join-code");
  await server.settled();
  const { routes } = JSON.parse((await server.grader(["serve", "--routes", "--format", "json"])).out);
  const pages = routes
    .filter(({ method, path: route }) => method === "GET" && !/^\/(api|worker|jobe|judge0|assets|healthz|metrics|locale)|files|csv|jwks/.test(route))
    .map(({ path: route }) => route.replace("{problem}", "larger").replace(/(?<=(students|people)\/){id}/, "2").replace(/{\w+}/g, "1"));
  const browser = await launch(t);
  const phone = { width: 360, height: 740 };
  const looks = [{ locale: "ko-KR", colorScheme: "dark", viewport: phone }];
  for (const look of isFull ? [...looks, {}, { viewport: phone }, { locale: "ko-KR", colorScheme: "dark" }] : looks) {
    const page = await openPage(browser, server, look);
    await logIn(page, teacher);
    for (const target of pages) {
      await page.goto(target);
      assert.equal(/[가-힣]{2}/.test((await page.textContent("main")).replaceAll("긴", "")), Boolean(look.locale), target);
      await checkPage(page);
    }
    await page.close();
  }

  const page = await openPage(browser, server);
  await logIn(page, kim);
  await page.goto("/problems/larger");
  await page.locator(".katex").waitFor();
  assert.equal(await page.getByAltText("A dot").evaluate((image) => image.naturalWidth), 9);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.click("#theme");
  await link(page, "한국어").click();
  await button(page, "제출").waitFor();
  assert.notEqual(await background(), light);
  await page.setInputFiles("[type=file]", { name: "a.py", mimeType: "text/plain", buffer: Buffer.from([0xc7, 0xd1, 0xb1, 0xdb]) });
  await page.getByText("저장할 때 쓴 인코딩을 고르세요").waitFor();
  const doubt = page.waitForEvent("dialog").then(async (dialog) => (await dialog.dismiss(), dialog.message()));
  await page.click("#submit");
  assert.match(await doubt, /파일을 열지 못했습니다/);
  await page.selectOption("[name=encoding]", "cp949");
  await page.getByText("임시 저장됨").waitFor();
  assert.equal(await editorText(page), "한글");

  // An earlier submission opens once, and what is then typed outlasts a reload, a new login and another tab.
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto("/problems/larger?from=1");
  assert.equal(await editorText(page), wrong);
  const other = await page.context().newPage();
  await logIn(other, kim);
  await page.bringToFront();
  await page.click(".CodeMirror");
  await page.keyboard.type("# more");
  await page.getByText("임시 저장됨").waitFor();
  await page.reload();
  assert.equal(await editorText(page), `${wrong}# more`);
  await kim.send("PUT", "/problems/larger/drafts", { language: "python", source: right });
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await page.locator(".CodeMirror-line", { hasText: "max" }).waitFor();

  const bare = await openPage(browser, server, { javaScriptEnabled: false });
  await logIn(bare, kim);
  await bare.goto("/problems/larger");
  await bare.getByLabel("Source code").fill(right);
  await button(bare, "Submit").click();
  await bare.waitForURL("/submissions/2");
  assert.equal((await kim.outcome(2)).verdict, "AC");
});

test("a gradebook keeps its numbers in line, and it and its preview fit a phone", async (t) => {
  const server = await Server.started(t);
  const teacher = await server.user("teacher", "instructor");
  await teacher.assign("title: Week 1\nproblems: [larger]\n");
  for (const login of ["kim", "lee"]) await server.user(login);
  await teacher.act("/manage/gradebook/1/students/2", { "score:larger": "80" });
  await teacher.act("/manage/gradebook/1/students/3", { "score:": "55" });
  const page = await openPage(await launch(t), server);
  await logIn(page, teacher);
  await page.goto("/manage/gradebook/1");
  const [plain, byHand] = await page.locator(".grades td:nth-child(2)").evaluateAll((cells) =>
    cells.map((cell) => {
      const digits = new Range();
      digits.setStart(cell.firstChild, 0);
      digits.setEnd(cell.firstChild, 2);
      return Math.round(digits.getBoundingClientRect().right);
    }),
  );
  assert.equal(byHand, plain);

  await page.setViewportSize({ width: 375, height: 800 });
  assert.equal(await page.locator(".scroll").evaluate((box) => box.scrollWidth - box.clientWidth), 0);
  await page.click("summary");
  await page.setInputFiles("[name=gradebook]", { name: "book.csv", mimeType: "text/csv", buffer: Buffer.from("login,name,score\nkim,kim,\n") });
  await button(page, "Fill it in").click();
  assert.match(await page.locator(".folding td.number").evaluate((cell) => getComputedStyle(cell, "::before").content), /Its cell/);
  await checkPage(page);
});
