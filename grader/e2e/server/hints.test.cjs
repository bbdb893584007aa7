// Who sees the suspects and the fix, and when they are sought.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { checkPage, launch, logIn, openPage } = require("./browser.cjs");
const { formIn } = require("./client.cjs");
const { Server, eventually, inMinutes, isFull, right, secret, slip } = require("./rig.cjs");

/** The most that the page, the API and its text tell, which must agree. */
async function levelFor(client, id) {
  const levelIn = (text) => (text.includes("A change that passes") ? "fix" : text.includes("Where the mistake may be") ? "line" : "none");
  const { result, text } = await client.read(`/submissions/${id}?text=plain`);
  const page = (await client.get(`/submissions/${id}`)).text;
  const level = result.fix ? "fix" : result.suspects ? "line" : "none";
  assert.deepEqual([levelIn(page), levelIn(text.details + text.hints)], [level, level]);
  assert.ok(!(page + JSON.stringify(result)).includes(secret));
  return level;
}

test("hints", async (t) => {
  const server = await Server.started(t);
  const [teacher, kim, lee] = [await server.user("teacher", "instructor"), await server.user("kim"), await server.user("lee")];
  const week = await teacher.assign("problems: [larger]\n");
  const set = (rules) => teacher.assign(`problems: [larger]\n${rules}\n`, week);
  const { id } = await kim.judged(slip);

  await t.test("by default none are sought, and a student cannot ask", async () => {
    await kim.act(`/submissions/${id}/hints`);
    await server.settled();
    assert.equal((await teacher.read(`/submissions/${id}`)).result.hints, undefined);
    assert.doesNotMatch((await kim.get(`/submissions/${id}`)).text, /Look for hints/);
  });

  await t.test("the instructor asks for the class's, and alone sees them", async () => {
    const fixes = `/manage/gradebook/${week}/fixes`;
    assert.match((await teacher.get(fixes)).text, /have not been searched: 1\./);
    await teacher.act(fixes);
    await server.settled();
    assert.deepEqual([await levelFor(teacher, id), await levelFor(kim, id)], ["fix", "none"]);
    assert.equal((await kim.read(`/submissions/${id}`)).result.hints, undefined);
    assert.match((await teacher.get(`/submissions/${id}`)).text, /The student does not see these hints/);
  });

  await t.test("the form sets what students see", async () => {
    const editor = `/manage/assignments/${week}`;
    for (const hints of ["line", "fix"]) {
      await teacher.act(editor, { ...formIn(await teacher.get(editor), editor), hints });
      assert.deepEqual(formIn(await teacher.get(editor), editor).hints, [hints]);
      assert.equal(await levelFor(kim, id), hints);
    }
  });

  await t.test("they then follow a verdict by themselves, and the same fix makes a group", async () => {
    const words = ["submit", "--server", server.url, "larger", server.write("main.py", `# mine\n${slip}`)];
    const { out } = await server.grader(words, { GRADER_TOKEN: lee.token });
    assert.match(out, /Wrong answer[^]*Smallest failing input[^]*Where the mistake may be[^]*A change that passes/);
    assert.equal(out.match(/Smallest failing input/g).length, 1);
    assert.match((await teacher.get(`/manage/gradebook/${week}/fixes`)).text, />2<.*>kim<.*>lee</);
  });

  await t.test("an open page marks the suspects in the source once they come", { skip: !isFull }, async (own) => {
    const page = await openPage(await launch(own), server);
    await logIn(page, kim);
    await page.goto(`/submissions/${await kim.submit(`# again\n${slip}`)}`);
    await page.locator(".change ins").waitFor();
    const marked = await page.locator(".source .line").evaluateAll((lines) => lines.map((line) => line.matches(".suspect")));
    assert.deepEqual([marked[0], marked[2]], [false, true]);
    await checkPage(page);
  });

  await t.test("with only a verdict to show, they come without any input's values", async () => {
    await set("hints: line\nfeedback: verdict");
    const { id: own, result } = await lee.judged(slip);
    assert.deepEqual([await levelFor(lee, own), result.values, result.counterexample], ["line", undefined, undefined]);
  });

  await t.test("a lower level of feedback, a contest or a stricter assignment hides them", async () => {
    for (const rules of ["feedback: samples", `scoreboard: icpc\nopens: ${inMinutes(-60)}\ndeadline: ${inMinutes(60)}`]) {
      await set(`hints: fix\n${rules}`);
      assert.deepEqual([await levelFor(teacher, id), await levelFor(kim, id)], ["fix", "none"], rules);
    }
    await set("hints: fix");
    await teacher.assign("problems: [larger]\nhints: line\n");
    assert.equal(await levelFor(kim, id), "line");
  });
});

test("a search for hints makes way for a verdict every time", async (t) => {
  const server = await Server.started(t, { flags: ["--workers", "1"] });
  const [teacher, kim] = [await server.user("teacher", "instructor"), await server.user("kim")];
  await teacher.assign("problems: [larger]\nhints: fix\nfeedback: verdict\n");
  await kim.submit(`import time\ntime.sleep(0.1)\n${slip}`);
  for (let attempt = 1; attempt <= 4; ++attempt) {
    await eventually(() => server.sql(`SELECT 1 FROM jobs WHERE kind = 'diagnose' AND running = 1 AND attempt >= ${attempt}`).length);
    assert.equal((await teacher.judged(right)).verdict, "AC");
    assert.equal((await kim.read("/submissions/1")).hinting, true);
  }
});
