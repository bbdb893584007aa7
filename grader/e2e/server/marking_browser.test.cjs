// Marking in Chromium.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { button, checkPage, launch, link, logIn, openPage } = require("./browser.cjs");
const { Server, inMinutes, isFull, right, source } = require("./rig.cjs");

/** Presses a key that sends the form, and waits for the page that follows. */
async function send(page, key) {
  await Promise.all([page.waitForEvent("load"), page.keyboard.press(key)]);
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("an assistant marks a class by keyboard", async (t) => {
  const server = await Server.started(t);
  const [teacher, ann] = [await server.user("teacher", "instructor"), await server.user("ann", "assistant")];
  await teacher.assign("title: Week 1\nproblems: [{problem: larger, points: 70}]\nrubric: [{name: style, points: 20}, {name: design, points: 10}]\n");
  const [kim, lee] = [await server.user("kim"), await server.user("lee")];
  await kim.judged("", { source: undefined, files: [{ filename: "main.py", source: "import work\n" }, { filename: "work.py", source: `# work\n${right}` }] });
  await lee.judged(`x = 1\n${right}`);
  const browser = await launch(t);
  const page = await openPage(browser, server);
  await logIn(page, ann);
  await page.goto("/marking/1");
  await Promise.all([page.waitForEvent("load"), link(page, "Start marking").click()]);

  await press(page, "Shift+J", "Shift+J", "j", "c");
  await page.keyboard.type("Name the numbers"); // its letters are keys outside a field
  await press(page, "Tab", "s", "Tab", "3");
  await send(page, "Control+Enter");
  assert.equal(await page.textContent("code:focus"), right.trim());
  await press(page, "r", "Tab", "Tab", "Tab", "8", "Escape");
  assert.deepEqual(await page.locator("output").allTextContents(), ["17", "8"]);
  await checkPage(page);
  await send(page, "m");
  assert.match(await page.textContent("h1"), /lee\s*unmarked/);
  await press(page, "j");
  await send(page, "1");
  await page.click("code[data-line='2']");
  await page.keyboard.type("Good");
  await send(page, "Control+Enter");
  await send(page, "p");
  assert.match(await page.textContent("h1"), /kim\s*marked/);
  await send(page, "u");
  await send(page, "m");
  await page.getByText("2 of 2 marked").waitFor();
  const { students } = await teacher.read("/marking/1");
  assert.deepEqual(
    students.map(({ total, comments }) => [total, ...comments.map(({ filename, line, text }) => `${filename}:${line} ${text}`)]),
    [[95, "work.py:2 Name the numbers"], [97, "main.py:1 Name the numbers", "main.py:2 Good"]],
  );
  assert.deepEqual(page.faults, []);

  await t.test("and without scripts", { skip: !isFull }, async () => {
    const plain = await openPage(browser, server, { javaScriptEnabled: false, storageState: await page.context().storageState() });
    await plain.goto("/marking/1/students/4");
    await plain.getByRole("textbox", { name: "New comment" }).fill("Unused");
    await plain.getByLabel("File").selectOption({ index: 1 });
    await plain.getByRole("textbox", { name: "Line", exact: true }).fill("1");
    await plain.getByLabel("Name the numbers").first().waitFor();
    await plain.getByRole("checkbox", { name: "Name the numbers" }).uncheck();
    await button(plain, "Add the comment").click();
    assert.match(await plain.textContent(".note:target"), /Unused/);
    assert.equal((await teacher.grades(1)).lee.total, "100");
  });

  await t.test("each page is accessible in each look", { skip: !isFull }, async () => {
    await teacher.act("/manage/gradebook/1/release");
    await kim.act("/assignments/1/marks", { reason: "They have names" });
    await teacher.assign("title: Pairs\nproblems: [larger]\nteams: true\n");
    const markers = ["/marking", "/marking/1", "/marking/1/students/3", "/marking/1/comments", "/manage/gradebook/1", "/manage/gradebook/1/students/3", "/manage/gradebook/2/teams", "/manage/assignments/1"];
    for (const look of [{}, { locale: "ko-KR", colorScheme: "dark", viewport: { width: 375, height: 740 } }]) {
      for (const [user, targets] of [[teacher, markers], [kim, ["/assignments/1", "/assignments/1/marks"]]]) {
        const own = await openPage(browser, server, look);
        await logIn(own, user);
        for (const target of targets) {
          await own.goto(target);
          await checkPage(own);
        }
        await own.close();
      }
    }
  });
});

test("the example course goes from `init` to a filled gradebook", { skip: !isFull && "only under --full" }, async (t) => {
  const example = path.join(source, "examples/course");
  const server = new Server(t, { problems: [] });
  fs.rmSync(path.join(server.folder, "config.yaml"));
  const made = await server.grader(["init", "."]);
  assert.equal(made.status, 0, made.err);
  fs.cpSync(path.join(example, "problems"), path.join(server.folder, "problems"), { recursive: true });
  await server.start();
  const teacher = await server.user("teacher", "instructor");
  // The deadline was an hour ago, so whoever has no extension loses 10%.
  const homework = fs.readFileSync(path.join(example, "homework.yaml"), "utf8").replace(/^deadline: .*/m, `deadline: ${inMinutes(-60)}`);
  const students = [];
  for (const number of [1, 2, 3, 4]) students.push(await server.user(`student-${number}`));
  const browser = await launch(t);
  const page = await openPage(browser, server);
  await logIn(page, teacher);
  await page.goto("/manage/assignments/new");
  await page.getByText("As an assignment file").click();
  await page.getByLabel("YAML").fill(`${homework}extensions: {student-1: 1 day, student-3: 1 day}\n`);
  await button(page, "Save this file").click();
  await page.getByRole("heading", { name: "Lists and classes: gradebook" }).waitFor();
  for (const student of students) {
    for (const [problem, filename] of [["list", "list.c"], ["account", "account.py"], ["inventory", "Inventory.java"]]) {
      const file = path.join(example, "class/submissions", student.login, filename);
      if (fs.existsSync(file)) await student.outcome(await student.submit(fs.readFileSync(file, "utf8"), { problem, filename }));
    }
  }
  await page.getByText("held until the rubric is marked: 3").waitFor();

  await link(page, "Mark and release").click();
  await Promise.all([page.waitForURL(/students/), link(page, "Start marking").click()]);
  await send(page, "m");
  await page.click(".marked-file > code[data-line='3']");
  await page.keyboard.type("Say why the first node differs");
  await press(page, "Tab", "s", "Tab", "5");
  await send(page, "Control+Enter");
  await send(page, "m");
  await page.getByLabel("Score for style").fill("18");
  await page.getByLabel("Score for design").fill("5");
  await press(page, "Escape");
  await send(page, "m");
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Release the marks").click();
  await button(page, "Hide the marks again").waitFor();

  await link(page, "Gradebook").click();
  await page.getByText("Fill in a gradebook").click();
  await page.setInputFiles("[name=gradebook]", path.join(example, "class/roster.csv"));
  await button(page, "Fill it in").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download it").click()]);
  const rows = fs.readFileSync(await download.path(), "utf8").trim().split("\n").slice(1);
  // The problems are worth 30, 20 and 20, and have 5, 5 and 4 tests. A test that is wrong only in whitespace earns half.
  const expected = [
    30 + 20 + 20 + (20 + 10),
    (30 * (4 / 5) + 20 * (4 / 5) + 20 * (3 / 4) + (20 - 5 + 10)) * 0.9,
    30 * ((1 + 4 / 2) / 5) + 20 * (4 / 5) + 0 + (18 + 5),
    "",
  ];
  assert.deepEqual(rows.map((row) => row.split(",").pop()), expected.map(String));
  assert.equal((await students[1].read("/assignments/1/marks")).marks.total, expected[1]);
  assert.deepEqual(page.faults, []);
});
