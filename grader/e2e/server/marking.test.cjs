// Marks by people, through the forms and the API.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { alertIn, formIn } = require("./client.cjs");
const { Server, eventually, inMinutes, right, wrong } = require("./rig.cjs");

const rubric = "rubric:\n  - {name: Style, points: 20, description: Clear names}\n  - {name: 설계, points: 10}\n";
const program = `# one\n# two\n${right}`;

test("marking", async (t) => {
  const server = await Server.started(t);
  const teacher = await server.user("teacher", "instructor");
  const [ann, kim, lee] = [await server.user("ann", "assistant"), await server.user("kim"), await server.user("lee")];
  await server.user("moe");
  const [kims, lees] = ["/marking/1/students/3", "/marking/1/students/4"];
  const definition = `title: Week 1\nproblems: [{problem: larger, points: 70}]\nscoreboard: points\ntimezone: UTC\ndeadline: ${inMinutes(-60).slice(0, 16).replace("T", " ")}\nlate: 10%\nextensions: {kim: 2 days}\n${rubric}`;
  await teacher.assign(definition);
  const first = (await kim.judged(program)).id;
  const late = (await lee.judged(program)).id;

  const open = async (client, path) => formIn(await client.get(path), path);
  const save = async (client, path, changes) => client.act(path, { ...(await open(client, path)), ...changes });
  const marksOf = async (login) => (await teacher.read("/marking/1")).students.find(({ user }) => user === login);
  const earned = async (login) => (await marksOf(login)).rubric.map((line) => line.earned);
  const totals = async () => Object.values(await teacher.grades(1)).map(({ total, status }) => `${total} ${status}`);
  const filled = async () => (await teacher.accept("/manage/gradebook/1/fill", { gradebook: { name: "book.csv", content: "login,Week 1\nkim,\nlee,\nmoe,\n" } })).text;
  const shownTotals = async () => Array.from((await teacher.get("/manage/gradebook/1")).text.matchAll(/number strong">(?:<[^>]*>)?([^<]*)/g), (match) => match[1]);

  await t.test("a total is held until every line is marked, unless nothing was handed in", async () => {
    await save(ann, kims, { "done:style": "on", "score:설계": "8" });
    assert.deepEqual(await earned("kim"), [20, null]);
    assert.deepEqual(await totals(), [" held", " held", " missing"]);
    assert.deepEqual(await shownTotals(), ["held", "held", "–"]);
    assert.equal(await filled(), "login,Week 1\nkim,\nlee,\nmoe,\n");
    assert.equal(await save(ann, kims, { action: "finish" }), lees);
    assert.equal(await save(ann, lees, { action: "finish" }), "/marking/1");
    // Lee is late: 90% of 70 + 20 + 10.
    assert.deepEqual(await totals(), ["98 graded", "90 graded", " missing"]);
    assert.deepEqual(await shownTotals(), ["98", "90", "–"]);
    assert.equal(await filled(), "login,Week 1\nkim,98\nlee,90\nmoe,\n");
  });

  await t.test("a reusable comment counts once for each who has it, and a change reaches them all", async () => {
    await save(ann, kims, { text: "Say why", rubric: "style", deduct: "-2.5", file: `${first}/main.py`, line: "1" });
    await save(ann, kims, { reuse: "1", file: `${first}/main.py`, line: "2" });
    await save(teacher, lees, { "use:1": "on", text: "Neat", file: `${late}/main.py`, line: "3" });
    assert.deepEqual(await shownTotals(), ["95.5", "87.75", "–"]);
    const path = "/marking/1/comments";
    const form = await open(ann, path);
    await save(teacher, path, { text: "Say why, please", deduct: "25" });
    assert.deepEqual(await shownTotals(), ["78", "72", "–"]);
    assert.deepEqual((await marksOf("kim")).comments.map(({ text, line }) => [text, line]), [["Say why, please", 1], ["Say why, please", 2]]);
    assert.match(alertIn(await ann.post(path, { ...form, deduct: "1" })), /changed it to 'Say why, please', which takes off 25/);
    await save(ann, path, { deduct: "4", rubric: "설계" });
    assert.deepEqual([await earned("kim"), await earned("lee")], [[20, 4], [20, 6]]);

    const asked = await open(ann, path);
    assert.match((await ann.get(path)).text, /who have it: 2\./);
    await save(ann, lees, { "use:1": [] });
    assert.match(alertIn(await ann.post(path, { ...asked, action: "delete" })), /is now 1, so it was not deleted/);
    await save(ann, path, { action: "delete" });
    assert.deepEqual(await shownTotals(), ["98", "90", "–"]);
    assert.deepEqual((await marksOf("lee")).comments.map(({ text }) => text), ["Neat"]);
  });

  await t.test("two markers lose nothing, and a form that is sent twice changes once", async () => {
    const [anns, teachers] = [await open(ann, kims), await open(teacher, kims)];
    const sent = { ...anns, "score:style": "15", text: "Unreleased words", file: `${first}/main.py`, line: "3" };
    await Promise.all([ann.act(kims, sent), ann.act(kims, sent), teacher.act(kims, { ...teachers, "comment:설계": "Unreleased remark" })]);
    const marks = await marksOf("kim");
    assert.deepEqual([marks.total, marks.rubric[1].comment, marks.comments.length], [93, "Unreleased remark", 1]);
    const clash = await teacher.post(kims, { ...teachers, "score:style": "12", text: "Kept in the form" });
    assert.match(alertIn(clash), /you typed '12', '15' was saved/);
    assert.deepEqual(await marksOf("kim"), marks);
    await teacher.act(kims, formIn(clash, kims));
    const after = await marksOf("kim");
    assert.deepEqual([after.total, after.comments.at(-1).text], [90, "Kept in the form"]);
    await save(ann, kims, { action: `remove:${after.comments[1].id}`, [`words:${after.comments[0].id}`]: "Unreleased\r\nwords" });
    assert.deepEqual((await marksOf("kim")).comments.map(({ text }) => text), ["Unreleased\nwords"]);
  });

  await t.test("a bad entry is refused with its cause, and nothing is saved", async () => {
    const [before, form] = [await marksOf("kim"), await open(ann, kims)];
    for (const [changes, words] of [
      [{ "score:style": "21" }, /21 is more than the 20 points of 'Style'/],
      [{ "score:style": "-2" }, /has a sign/],
      [{ text: "a", deduct: "2" }, /line of the rubric that the deduction/],
      [{ text: "a", rubric: "style", deduct: "lots" }, /deduction 'lots'/],
      [{ text: "a", rubric: "stile" }, /not a line of the rubric/],
      [{ text: "a", file: `${first}/main.py`, line: "4" }, /lines 1 to 3/],
      [{ text: "a", file: `${first}/other.py`, line: "1" }, /no file 'other.py'/],
      [{ text: "a", file: `${late}/main.py`, line: "1" }, /not part of this work/],
      [{ text: "가".repeat(4001) }, /at most 4000/],
      [{ reuse: "1" }, /has been deleted/],
    ]) {
      const reply = await ann.post(kims, { ...form, "comment:style": "typed", ...changes });
      assert.match(alertIn(reply), words);
      assert.deepEqual(formIn(reply, kims)["comment:style"], ["typed"]);
    }
    for (const body of [{ score: "3" }, { score: 20.5 }, { score: -1 }, { marked: "no" }]) {
      assert.equal((await ann.send("PUT", "/marking/1/students/kim", { rubric: "Style", ...body })).status, 400);
    }
    assert.deepEqual(await marksOf("kim"), before);
  });

  await t.test("before the release, marking changes nothing that a student gets", async () => {
    const targets = ["/", "/assignments/1", "/assignments/1/marks", "/assignments/1/standings", `/submissions/${first}`, "/api/v1/assignments", "/api/v1/assignments/1/marks", "/api/v1/assignments/1/standings"];
    const seen = () => Promise.all(targets.map(async (target) => (await kim.get(target)).text.replace(/name="(once|now|csrf)" \w+="\w+"/g, "")));
    const [before, events] = [await seen(), await kim.events()];
    assert.doesNotMatch(before.join(), /Unreleased/);
    assert.match(before[1], /Up to 30 more points are to come/);
    const { points, to_come } = (await kim.read("/assignments")).assignments[0];
    assert.deepEqual([points, to_come, (await kim.read("/assignments/1/marks")).marks.total], [70, 30, null]);
    await ann.send("PUT", "/marking/1/students/kim", { rubric: "style", score: 14 });
    await ann.send("PUT", "/marking/1/students/moe", { rubric: "style", score: 5 });
    await teacher.act("/manage/gradebook/1/students/4", { "score:": "99" });
    assert.deepEqual(await seen(), before);
    assert.equal((await lee.read("/assignments")).assignments[0].points, 63);
    await teacher.act("/manage/gradebook/1/students/4", { "score:": "" });
    await ann.send("PUT", "/marking/1/students/moe", { rubric: "style", marked: false });
    assert.equal((await kim.post("/assignments/1/marks", { reason: "Early" })).status, 404);
    assert.equal(events.length, 0);

    await teacher.act("/manage/gradebook/1/release");
    await eventually(() => events.length > 0);
    events.close();
    assert.match((await kim.get("/assignments/1/marks")).text, /Unreleased remark[^]*data-line="3"[^]*Unreleased\nwords/);
    assert.equal((await kim.read("/assignments/1/marks")).marks.total, 92);
    assert.deepEqual((await kim.read("/assignments/1/standings")).rows.map((row) => row.points), [70, 63]);
    await teacher.send("PUT", "/assignments/1/release", { released: false });
    assert.deepEqual(await seen(), before);
    await teacher.send("PUT", "/assignments/1/release", { released: true });
  });

  await t.test("a student asks for another look, and a marker answers", async () => {
    const path = "/assignments/1/marks";
    assert.match(alertIn(await kim.post(path, { reason: " " })), /what should be looked at/);
    await kim.act(path, { reason: "Line 3 is fine" });
    assert.equal((await kim.post(path, { reason: "Again" })).status, 409);
    assert.match((await ann.get("/marking/1")).text, /Line 3 is fine/);
    assert.match(alertIn(await ann.post(kims, { ...(await open(ann, kims)), action: "close:1" })), /Write an answer/);
    await save(ann, kims, { "answer:1": "A draft" });
    assert.equal((await kim.read(path)).marks.requests[0].answer, null);
    await save(ann, kims, { "answer:1": "So it is", "score:style": "", action: "close:1" });
    const { total, requests } = (await kim.read(path)).marks;
    assert.deepEqual([total, requests[0].answer, requests[0].open], [98, "So it is", false]);
    assert.doesNotMatch((await ann.get("/marking/1")).text, /Line 3 is fine/);
    await kim.act(path, { reason: "One more thing" });
  });

  await t.test("work that changes after it was marked is held, and keeps its marks and comments", async () => {
    const old = await open(ann, kims);
    await kim.judged(wrong);
    assert.deepEqual(await shownTotals(), ["held", "90", "–"]);
    assert.equal(await save(ann, lees, { action: "unmarked" }), kims);
    assert.match((await ann.get(kims)).text, /needs another look[^]*not marked yet[^]*no longer counts[^]*Unreleased\nwords/);
    await ann.act(kims, { ...old, action: "finish" }); // this page did not show the new one
    assert.deepEqual((await marksOf("kim")).rubric.map((line) => line.state), ["changed", "changed"]);
    await save(ann, kims, { action: "finish" });
    assert.equal((await marksOf("kim")).total, 28);
  });

  await t.test("the assignment's form keeps the rubric, and a renamed line keeps its marks", async () => {
    const path = "/manage/assignments/1";
    await teacher.assign(`${definition}whitespace: 50%\n`, 1);
    const stale = await open(ann, kims);
    const shifted = { ...(await open(teacher, path)), rubric_name: ["설계", "Tests", "", "", ""] };
    assert.match(alertIn(await teacher.post(path, shifted)), /'설계' was the name of another line/);
    await save(teacher, path, { rubric_name: ["Style", "Design: {a}", "", "", ""] });
    assert.match(alertIn(await ann.post(kims, { ...stale, "score:설계": "3" })), /'설계' has left the rubric.*typed '3'/);
    assert.match(server.sql("SELECT definition FROM assignments")[0].definition, /whitespace: "?50%[^]*description: "?Clear names/);
    assert.deepEqual((await marksOf("kim")).rubric.map((line) => [line.name, line.earned]), [["Style", 20], ["Design: {a}", 8]]);
    assert.match(alertIn(await teacher.post(path, { ...(await open(teacher, path)), rubric_points: ["20", ""] })), /needs a name and its points/);
    await save(teacher, path, { rubric_points: ["20", "5"] });
    assert.deepEqual(await totals(), [" held", "85.5 graded", " missing"]);
    await teacher.assign(definition, 1);
    assert.match((await ann.get("/marking/1")).text, /no longer in the rubric: designa/);
    assert.deepEqual(await earned("lee"), [20, null]);
  });
});
