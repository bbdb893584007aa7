const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { alertIn, formIn } = require("./client.cjs");
const { Server, inMinutes, right, secret, wrong } = require("./rig.cjs");

/** Moves submissions in time, which only the database allows. */
function backdate(server, times) {
  const moves = Object.entries(times).map(([id, time]) => `UPDATE submissions SET created_at = ${Date.parse(time) / 1000} WHERE id = ${id};`);
  const revision = server.database ? "txid_current() * 1024" : "revision + 1000";
  server.sql(`${moves.join("")} UPDATE users SET revision = ${revision}`);
}

/** The words of each row of a page's table, after a star if it is the reader's own. */
async function rowsOn(client, place) {
  const rows = (await client.get(place)).text.match(/^<tr.*/gm) ?? [];
  return rows.map((row) => row.replace('<tr class="own">', "*").replace(/(\s*<[^>]*>)+/g, " ").trim());
}

test("marks are those that `grader grade` gives, under each rule", async (t) => {
  const server = await Server.started(t);
  const teacher = await server.user("teacher", "instructor");
  const definition = (attempt) =>
    "title: Week 1\nproblems: [{problem: larger, points: 30}]\npartial: tests\nforbidden: {calls: [sorted]}\nmissing: zero\n" +
    `deadline: 2020-03-04 23:59\ntimezone: UTC\nlate: {penalty: 10%, per: day, until: 3 days}\nextensions: {extended: 2 days}\nattempt: ${attempt}\n`;
  const work = {
    steady: [[3, wrong], [4, right]],
    worse: [[3, right], [4, wrong]],
    late: [[4, wrong], [6, right]],
    lapsed: [[5, wrong], [20, right]],
    extended: [[7, right]],
    sorter: [[4, "print(sorted(map(int, input().split()))[1])\n"]],
    absent: [],
  };
  const students = await Promise.all(Object.keys(work).map((login) => server.user(login)));
  const id = await teacher.assign(definition("last"));
  const times = {};
  for (const student of students) {
    for (const [day, source] of work[student.login]) {
      const date = `2020-03-${String(day).padStart(2, "0")}`;
      times[await student.submit(source)] = `${date}T12:00:00Z`;
      server.write(`download/Week 1_${student.login}_attempt_${date}-12-00-00_main.py`, source);
    }
  }
  await server.settled();
  backdate(server, times);
  server.write("roster.csv", `id,name\n${Object.keys(work).map((login) => `${login},${login}\n`).join("")}`);
  const totals = (rows) => Object.keys(work).map((login) => rows[login].total);
  for (const [attempt, expected] of Object.entries({
    last: ["30", "20", "24", "18", "27", "0", "0"],
    best: ["30", "30", "24", "18", "27", "0", "0"],
    first: ["20", "30", "20", "18", "27", "0", "0"],
    "last-on-time": ["30", "20", "20", "18", "27", "0", "0"],
  })) {
    await teacher.assign(definition(attempt), id);
    assert.deepEqual(totals(await teacher.grades(id)), expected, attempt);
    server.write("week.yaml", definition(attempt));
    const { out, err } = await server.grader(["grade", "week.yaml", "download", "--roster", "roster.csv", "--out", "graded", "--format", "json"]);
    assert.deepEqual(JSON.parse(out).students?.map(({ total }) => `${total}`), expected, attempt + err);
  }

  const worse = server.sql("SELECT id FROM users WHERE login = 'worse'")[0].id;
  assert.match(alertIn(await teacher.post(`/manage/gradebook/${id}/students/${worse}`, { "score:larger": "many" })), /is not a number/);
  await teacher.act(`/manage/gradebook/${id}/students/${worse}`, { "score:larger": "25,5", "comment:larger": "See me" });
  assert.match((await students[1].get(`/assignments/${id}`)).text, /25\.5[^]*See me/);
  const canvas = (...cells) => `Student,ID,SIS Login ID,Section,Week 1 (77)\r\n    Points Possible,,,,30.00\r\n"B, A",1,worse,S,${cells[0]}\r\n"D, C",2,stranger,S,${cells[1]}\r\n`;
  const upload = [`/manage/gradebook/${id}/fill`, { gradebook: { name: "canvas.csv", content: canvas("", "7") } }];
  assert.match((await teacher.post(...upload)).text, /has no row for: extended, lapsed/);
  assert.equal((await teacher.accept(...upload)).text, canvas("25.5", "7"));
  assert.match(alertIn(await teacher.post(`/manage/assignments/${id}/delete`)), /stays/);
});

test("a contest: opening, attempts, penalties and the freeze", async (t) => {
  const server = await Server.started(t, { problems: ["larger", "second"] });
  const teacher = await server.user("teacher", "instructor");
  const [kim, lee] = [await server.user("kim", "student", "Kim"), await server.user("lee", "student", "Lee")];
  const practice = await kim.judged(wrong);
  const start = inMinutes(-100);
  const contest = (opens, more = "") =>
    `title: Cup\nproblems: [larger, second]\nopens: ${opens}\ndeadline: ${inMinutes(20)}\nlate: 100%\nscoreboard: icpc\nfeedback: verdict\nmax_attempts: 2\n${more}`;
  const id = await teacher.assign(contest(inMinutes(10)));
  assert.deepEqual([(await kim.read("/problems")).problems, (await kim.read("/assignments")).assignments[0].problems], [[], []]);
  await teacher.assign(contest(start, "freeze: 1 hour"), id);
  assert.ok(practice.result.counterexample);
  assert.equal((await kim.read(`/submissions/${practice.id}`)).result.counterexample, undefined);

  const times = {};
  for (const [student, minute, source, problem] of [
    [kim, 5, wrong, "larger"],
    [kim, 6, "def broken(\n", "larger"],
    [kim, 10, right, "larger"],
    [lee, 31, right, "larger"],
    [lee, 32, wrong, "larger"],
    [lee, 90, right, "second"],
  ]) {
    const state = await student.judged(source, { problem });
    assert.equal(state.result.explanation, undefined);
    times[state.id] = new Date(Date.parse(start) + minute * 60_000 + 30_000).toISOString();
  }
  backdate(server, times);
  assert.match((await kim.send("POST", "/submissions", { problem: "larger", filename: "a.py", source: right })).json.error, /your 2 attempts/);
  const board = async (client) =>
    (await client.read(`/assignments/${id}/standings`)).rows.map((row) => [row.rank, row.user, row.solved, row.penalty, row.problems[1].pending]);
  assert.deepEqual(await board(kim), [[1, "kim", 1, 30, 0], [2, null, 1, 31, 1]]);
  assert.deepEqual(await board(teacher), [[1, "lee", 2, 121, 0], [2, "kim", 1, 30, 0]]);
  const standings = `/assignments/${id}/standings`;
  const frozen = (own) => [`${own === kim ? "* " : ""}1 Kim 1 30 +1 10`, `${own === lee ? "* " : ""}2 Lee 1 31 + 31 ? 1`];
  assert.deepEqual(await rowsOn(teacher, standings), ["1 Lee 2 121 + 31 + 90", "2 Kim 1 30 +1 10"]);
  for (const client of [kim, lee, teacher]) assert.deepEqual(await rowsOn(client, `${standings}?public`), frozen(client));
  await teacher.assign(contest(start, "freeze: 1 hour").replace(/deadline: .*/, `deadline: ${inMinutes(600)}`), id);
  assert.deepEqual(await rowsOn(kim, standings), frozen(kim), "a later deadline leaves it frozen");
  await teacher.assign(contest(start), id);
  assert.deepEqual((await board(kim))[0], [1, null, 2, 121, 0]);
  assert.deepEqual(await rowsOn(kim, standings), ["1 Lee 2 121 + 31 + 90", "* 2 Kim 1 30 +1 10"]);
});

test("a page that was seen before shows each later change, in its reader's language", async (t) => {
  const server = await Server.started(t);
  const teacher = await server.user("teacher", "instructor");
  const kim = await server.user("kim", "student", "Kim");
  const definition = (points) => `problems: [{problem: larger, points: ${points}}]\nscoreboard: points\n`;
  const id = await teacher.assign(definition(30));
  const gradebook = `/manage/gradebook/${id}`;
  const expectEverywhere = async (name, points, tag = "") => {
    assert.deepEqual(await rowsOn(teacher, gradebook), [`${name} kim ${points} ${points}${tag}`]);
    assert.deepEqual(await rowsOn(kim, `/assignments/${id}/standings`), [`* 1 ${name} ${points} ${points}`]);
    assert.equal((await kim.read("/assignments")).assignments[0].points, points);
  };
  await kim.judged(wrong);
  await expectEverywhere("Kim", 0);
  await kim.judged(right);
  await expectEverywhere("Kim", 30);
  for (const [more, points] of [["forbidden: {calls: [max]}\n", 0], ["", 40]]) {
    await teacher.assign(definition(40) + more, id);
    await expectEverywhere("Kim", 40 - points);
    const rejudge = await teacher.act("/manage/rejudges");
    await server.settled();
    await teacher.act(`${rejudge}/apply`);
    await expectEverywhere("Kim", points);
  }
  const number = server.sql("SELECT id FROM users WHERE login = 'kim'")[0].id;
  await teacher.act(`/manage/people/${number}`, { login: "kim", name: "<i>{{me}}", role: "student", active: "on" });
  await expectEverywhere("&lt;i&gt;{{me}}", 40);
  await teacher.act(`${gradebook}/students/${number}`, { "score:larger": "7" });
  await expectEverywhere("&lt;i&gt;{{me}}", 7, " by hand");
  teacher.headers["Accept-Language"] = "ko";
  await expectEverywhere("&lt;i&gt;{{me}}", 7, " 수동 점수");
  for (const place of [gradebook, "/manage/gradebook/all"]) {
    assert.ok((await teacher.get(place)).text.includes(`href="${place}/students/${number}"`), place);
  }
});

test("an assignment that only an instructor has tried can be deleted, and the try stays", async (t) => {
  const server = await Server.started(t);
  const teacher = await server.user("teacher", "instructor");
  const assignment = await teacher.assign("problems: [{problem: larger, points: 30}]\n");
  const { id } = await teacher.judged(right, { assignment });
  assert.equal((await teacher.read("/assignments")).assignments[0].points, 30);
  await teacher.act(`/manage/assignments/${assignment}/delete`);
  assert.deepEqual((await teacher.read("/assignments")).assignments, []);
  const kept = await teacher.read(`/submissions/${id}`);
  assert.deepEqual([kept.assignment, kept.result.verdict], [null, "AC"]);
});

test("an exam cannot be got round through an older assignment, its grace or its close", async (t) => {
  const server = await Server.started(t);
  const teacher = await server.user("teacher", "instructor");
  const kim = await server.user("kim");
  const old = await teacher.assign("problems: [larger]\nfeedback: everything\ndeadline: 2020-01-01 UTC\n");
  const shown = await kim.judged(wrong);
  assert.match(JSON.stringify(shown), new RegExp(secret));
  const exam = (late) => `title: Exam\nproblems: [larger]\nfeedback: verdict\nmax_attempts: 1\nattempt: first\ndeadline: ${inMinutes(-1)}\n${late}\n`;
  const id = await teacher.assign(exam("late: {penalty: 100%, grace: 30 min}"));
  assert.doesNotMatch(JSON.stringify(await kim.read(`/submissions/${shown.id}`)), new RegExp(secret));
  const elsewhere = await kim.send("POST", "/submissions", { problem: "larger", filename: "a.py", source: wrong, assignment: old });
  assert.match(elsewhere.json.error, /now goes to 'Exam'/);
  await kim.judged("def broken(\n");
  await kim.judged(right);
  assert.equal((await teacher.grades(id)).kim.total, "100");

  await teacher.assign("problems: [larger]\ndeadline: 2020-01-01 UTC\nlate: 100%\n", old);
  await teacher.assign(exam("late: 100%"), id);
  const lee = await server.user("lee");
  assert.deepEqual([(await lee.judged(wrong)).assignment, (await lee.judged(right)).assignment], [id, null]);
  await teacher.assign(exam("late: 100%\nextensions: {lee: 1 day}").replace("first", "best"), id);
  assert.equal((await teacher.grades(id)).lee.total, "0");
});

test("a closed homework does not show a problem that a future contest sets", async (t) => {
  const server = await Server.started(t);
  const [teacher, kim] = [await server.user("teacher", "instructor"), await server.user("kim")];
  await teacher.assign("problems: [larger]\ndeadline: 2020-01-01 UTC\nlate: 100%\n");
  assert.equal((await kim.get("/problems/larger")).status, 200);
  await teacher.assign(`problems: [larger]\nopens: ${inMinutes(50_000)}\n`);
  assert.equal((await kim.get("/problems/larger")).status, 404);
  assert.deepEqual((await kim.read("/problems")).problems, []);
});

test("marks by hand outlast a second tab and an unticked problem, and the pages follow the rules", async (t) => {
  const server = await Server.started(t, { problems: ["larger", "second"] });
  const [teacher, kim] = [await server.user("teacher", "instructor"), await server.user("kim")];
  const rules = "deadline: 2020-01-01 12:00\ntimezone: UTC\nlate: 20%\nattempt: best\n";
  const id = await teacher.assign(`problems: [{problem: second, points: 30}, larger]\n${rules}`);
  const [editor, page] = [`/manage/assignments/${id}`, `/manage/gradebook/${id}/students/2`];
  const marks = async () => {
    const { second, larger, total } = (await teacher.grades(id)).kim;
    return [second, larger, total];
  };
  await kim.judged(wrong);
  await kim.judged(right);
  assert.match((await kim.get("/submissions/2")).text, /20% is taken off/);
  assert.deepEqual(await marks(), ["0", "80", "80"]);
  await teacher.act(editor, { ...formIn(await teacher.get(editor), editor), max_attempts: "1" });
  assert.deepEqual(await marks(), ["0", "0", "0"]);
  await teacher.act(editor, { ...formIn(await teacher.get(editor), editor), max_attempts: "" });

  const tab = formIn(await teacher.get(page));
  await teacher.act(page, { ...tab, "score:second": "12" });
  await teacher.act(page, { ...tab, "score:larger": "100" });
  assert.deepEqual(await marks(), ["12", "100", "112"]);
  for (const place of ["/submissions/2", `/assignments/${id}`]) assert.doesNotMatch((await kim.get(place)).text, /taken off/);
  assert.doesNotMatch((await teacher.grades(id)).kim.notes, /taken off/);
  const clash = await teacher.post(page, { ...tab, "score:second": "13" });
  assert.deepEqual([clash.status, (await marks())[0]], [409, "12"]);
  await teacher.act(page, formIn(clash));
  assert.deepEqual(await marks(), ["13", "100", "113"]);
  for (const [score, words] of [["850", /more than the full 130/], ["+5", /has a sign/]]) {
    assert.match(alertIn(await teacher.post(page, { "score:": score })), words);
  }

  const [first, second] = [formIn(await teacher.get(editor), editor), formIn(await teacher.get(editor), editor)];
  await teacher.act(editor, { ...first, extensions: "kim: 2 days", problem: ["larger"] });
  assert.equal((await teacher.post(editor, { ...second, title: "Renamed" })).status, 409);
  assert.match((await teacher.get(`/manage/gradebook/${id}`)).text, /kim<\/small> <span class="tag">until <time datetime="2020-01-03T12:00/);
  await teacher.act(page, { ...formIn(await teacher.get(page)), "comment:": "Good" });
  const shown = await teacher.get(editor);
  await teacher.act(editor, { ...formIn(shown, editor), problem: shown.text.match(/(?<=name="problem" value=")\w+/g) });
  assert.match((await teacher.get(`/manage/gradebook/${id}/grades.csv`)).text, /total,second,larger,[^]*kim,113,13,100,/);
  assert.equal((await kim.read("/assignments")).assignments[0].max_points, 130);
  await teacher.act(page, { "score:": "135", above: "on" });
  assert.equal((await marks())[2], "135");
});

test("a rejudge builds a file in the language that the assignment now takes for it", async (t) => {
  const server = await Server.started(t);
  const teacher = await server.user("teacher", "instructor");
  const kim = await server.user("kim");
  const id = await teacher.assign("problems: [larger]\n");
  await kim.judged(right);
  await teacher.assign("problems: [larger]\nlanguages: [pypy]\n", id);
  const place = await teacher.act("/manage/rejudges");
  await server.settled();
  await teacher.act(`${place}/apply`);
  const { result } = await kim.read("/submissions/1");
  assert.deepEqual([result.verdict, result.language], ["AC", "pypy"]);
});

test("the form writes the file, and reads it back", async (t) => {
  const server = await Server.started(t, { problems: ["larger", "second"] });
  const teacher = await server.user("teacher", "instructor");
  const kim = await server.user("kim");
  const form = {
    title: "Week: #2",
    deadline: "2099-03-04T23:59",
    timezone: "Asia/Seoul",
    problem: ["second", "larger"],
    "points:larger": "12.5",
    late_penalty: "10",
    late_per: "day",
    languages: "python, c",
    extensions: "KIM: 2 days\r\n",
    feedback: "everything",
  };
  for (const [change, words] of [
    [{ problem: [] }, /at least one/],
    [{ extensions: "lee: 2 days" }, /^The extension is for 'lee'/],
    [{ timezone: "Seoul" }, /Seoul/],
    [{ opens: "2100-01-01T00:00" }, /^It must open before/],
    [{ scoreboard: "icpc", deadline: "", extensions: "", late_penalty: "100", late_per: "" }, /needs 'opens' and 'deadline'/],
    [{ deadline: "", extensions: "" }, /'late' needs a 'deadline'/],
    [{ extensions: "kim: 2099-03-01 12:00" }, /ends before the deadline/],
    [{ scoreboard: "icpc", opens: "2099-03-04T22:00", freeze: "5 hours" }, /freeze is longer/],
  ]) {
    const reply = await teacher.post("/manage/assignments/new", { ...form, ...change });
    assert.match(alertIn(reply), words);
    assert.match(reply.text, /name="title" value="Week: #2"/);
  }
  assert.match((await teacher.post("/manage/assignments/new", { ...form, late_grace: "abc" })).text, /data-invalid="late_grace"[^]*>KIM: 2 days\n</);
  await teacher.act("/manage/assignments/new", form);
  const [assignment] = (await kim.read("/assignments")).assignments;
  assert.deepEqual([assignment.title, assignment.deadline, assignment.max_points], ["Week: #2", "2099-03-06T14:59:59Z", 112.5]);
  const { text } = await teacher.get("/manage/assignments/1");
  for (const name of ["deadline", "timezone", "points:larger", "late_penalty", "languages"]) assert.ok(text.includes(`name="${name}" value="${form[name]}"`), name);
  assert.equal((await kim.judged(wrong)).result.failure.input, `${secret} 1\n`);
  assert.match((await kim.judged("int main() {}", { filename: "a.cpp" })).result.notes[0], /does not take C\+\+/);
  await teacher.assign("problems: [{problem: larger, feedback: samples}]", 1);
  assert.doesNotMatch((await teacher.get("/manage/assignments/1")).text, /id="schedule"/);
  assert.ok(!(await kim.get("/submissions/1")).text.includes(secret));
});

test("similar programs are shown side by side", async (t) => {
  const server = await Server.started(t);
  const teacher = await server.user("teacher", "instructor");
  const copied = fs.readFileSync(path.join(__dirname, "../../../problems/maze/submissions/accepted/solution.py"), "utf8");
  await teacher.act("/manage/problems/larger", { open: "on", feedback: "verdict" });
  for (const [login, source] of Object.entries({ first: copied, second: copied.replaceAll("waiting", "todo"), third: right })) await (await server.user(login)).judged(source);
  const { text } = await teacher.get("/manage/gradebook/all/similar");
  assert.match(text, /Programs compared: 3[^]*100%<\/a><td>larger<td>first<td>second/);
  assert.ok(!text.includes("third"));
});

test("a submission that cost no attempt still costs none after a rejudge", async (t) => {
  const server = await Server.started(t);
  const [teacher, kim] = [await server.user("teacher", "instructor"), await server.user("kim")];
  const rules = "problems: [larger]\nmax_attempts: 1\nattempt: best\n";
  const id = await teacher.assign(`${rules}forbidden: {calls: [split]}`);
  assert.equal((await kim.judged(wrong)).result.verdict, "CE");
  await teacher.assign(rules, id);
  await kim.judged(right);
  const rejudge = await teacher.act("/manage/rejudges");
  await server.settled();
  await teacher.act(`${rejudge}/apply`);
  assert.deepEqual([(await kim.outcome(1)).result.verdict, (await teacher.grades(id)).kim.total], ["WA", "100"]);

  const exam = await teacher.assign(`problems: [larger]\nopens: ${inMinutes(600)}\n`);
  assert.match((await teacher.get(`/manage/gradebook/${exam}`)).text, /Students can read larger already/);
});

test("whitespace earns its share, and each subtask counts with its best attempt", async (t) => {
  const server = new Server(t, { problems: [] });
  server.addProblem("larger", {
    "reference.py": "print('n:', input())\n",
    "problem.yaml": "title: Pair\nreference: reference.py\nsubtasks: [{name: low, points: 40}, {name: high, points: 60}]\n",
    "statement.en.md": "Print the number after its name.\n",
    ...Object.fromEntries(
      Object.entries({ "tests/low/a": 1, "tests/low/b": 2, "tests/high/c": 30, "samples/1": 30 }).flatMap(([name, n]) => [
        [`${name}.in`, `${n}\n`],
        [`${name}.ans`, `n: ${n}\n`],
      ]),
    ),
  });
  await server.start();
  const teacher = await server.user("teacher", "instructor");
  const student = await server.user("ann");
  const definition = (attempt) => `title: Week 1\nproblems: [larger]\nwhitespace: 25%\nattempt: ${attempt}\n`;
  const id = await teacher.assign(definition("first"));
  await student.submit("print(f'n:{min(int(input()), 2)}')\n");
  await student.submit("print('n: 30')\n");
  await server.settled();
  for (const [attempt, total] of Object.entries({ first: "10", best: "60", "best-subtasks": "70" })) {
    await teacher.assign(definition(attempt), id);
    assert.equal((await teacher.grades(id)).ann.total, total, attempt);
  }
  assert.match((await student.get(`/assignments/${id}`)).text, /Each subtask or unit test counts/);
});
