// Rosters and gradebooks on the website: who goes where.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { alertIn, formIn, linksIn } = require("./client.cjs");
const { Server, right } = require("./rig.cjs");

const asRoster = (content) => ["/manage/roster", { roster: { name: "roster.csv", content } }];
const asGradebook = (content) => ["/manage/gradebook/1/fill", { gradebook: { name: "book.csv", content } }];
const accounts = (server) => server.sql("SELECT login, name FROM users WHERE role = 'student' ORDER BY id").map(({ login, name }) => `${login} ${name}`);

async function classroom(t) {
  const server = await Server.started(t);
  const teacher = await server.user("teacher", "instructor");
  await teacher.assign("title: Week 1\nproblems: [larger]\n");
  return [server, teacher];
}

test("a roster is shown before it is imported, and can be corrected", async (t) => {
  const [server, teacher] = await classroom(t);
  const first = asRoster("Student #,Last Name,First Name,Email\n1001,Park,Mina,mina@example.org\n1002,Kim,Jun,jun@example.org\n1003,Lee,Gone,\n");
  const shown = formIn(await teacher.post(...first), first[0]);
  assert.deepEqual([1, 2, 3].map((row) => shown[`row:${row}`][0]), ["1001", "1002", "1003"]);
  assert.deepEqual(accounts(server), []);
  const links = await teacher.accept(...first, { "row:2": "jun", "row:3": "" });
  assert.deepEqual(accounts(server), ["1001 Mina Park", "jun Jun Kim"]);
  for (const page of [links, await teacher.post("/manage/invitations")]) {
    assert.match(decodeURIComponent(page.text.match(/href="data:text\/csv[^"]*/)[0]), /1001,Mina Park,mina@example.org,http/);
  }

  await teacher.accept(...asRoster("Roll No,Name\n7,Asha Rao\n"));
  const canvas = 'Student,ID,SIS User ID,SIS Login ID,Section\n    Points Possible,,,,\n"Kim, Jun",1001,1002,jkim,A\n"Roth, Lea",7,1004,lea,A\n"Student, Test",55,,9f2c0a7be1,A\n';
  assert.equal(linksIn(await teacher.accept(...asRoster(canvas))).length, 1);
  assert.deepEqual(accounts(server), ["1001 Mina Park", "jun Jun Kim", "7 Asha Rao", "lea Roth, Lea"]);

  // A change of columns is shown again before anything is done.
  const odd = asRoster("Name,Seat,Badge\nOmar Aziz,4,b-17\n");
  const again = await teacher.accept(...odd, { "use:3": "login" });
  assert.match(again.text, /nothing was done yet/);
  await teacher.post(odd[0], { ...formIn(again, odd[0]), action: "apply" });
  assert.equal(accounts(server).at(-1), "b-17 Omar Aziz");
});

test("an account can be deleted only while it has no work", async (t) => {
  const [server, teacher] = await classroom(t);
  const [kim, lee] = [await server.user("kim"), await server.user("lee")];
  await kim.judged(right);
  assert.deepEqual(Object.keys(await teacher.grades(1)), ["kim", "lee"]);
  assert.match(alertIn(await teacher.post("/manage/people/2/delete")), /has work/);
  await teacher.act("/manage/people/3/delete");
  assert.equal((await lee.get("/api/v1/me")).status, 401);
  await server.user("park");
  assert.deepEqual(Object.keys(await teacher.grades(1)), ["kim", "park"]);
});

test("each total lands on its own student's row, whatever numbers and names clash", async (t) => {
  const [server, teacher] = await classroom(t);
  const students = [[812, "김민수", "a"], [813, "이서연", "b"], [814, "박지훈", "c"], [815, "김민수", "d"]];
  await teacher.accept(...asRoster(`학번,이름,email\n${students.map((one) => `${one}@example.org\n`).join("")}`));
  for (const { id, login } of server.sql("SELECT id, login FROM users WHERE role = 'student'")) {
    await teacher.act(`/manage/gradebook/1/students/${id}`, { "score:": `${login - 800}` });
  }
  const rows = [...students, [818, "김민수", "e"]].reverse();
  for (const [headings, row] of [
    ['Identifier,"Full name","ID number",Grade,"Maximum Grade"', ([number, name], other, cell) => `"Participant ${other}",${name},${number},${cell},100.00`],
    ['Identifier,"Full name","Email address",Grade,"Maximum Grade"', ([, name, box], other, cell) => `"Participant ${other}",${name},${box}@example.org,${cell},100.00`],
    ["Student,ID,SIS User ID,Section,Week 1 (5)\n  Points Possible,,,,100", ([number, name], other, cell) => `${name},${other},${number},A,${cell}`],
  ]) {
    const book = (cell) => `${headings}\n${rows.map((one, i) => `${row(one, 811 + i, cell(one[0]))}\n`).join("")}`;
    assert.equal((await teacher.accept(...asGradebook(book(() => "")))).text, book((number) => (number === 818 ? "" : number - 800)));
  }

  const nameless = (...cells) => `Identifier,"Full name",Grade,"Maximum Grade"\n"Participant 815",김민수,${cells[0]},100.00\n"Participant 812",박지훈,${cells[1]},100.00\n`;
  assert.equal((await teacher.accept(...asGradebook(nameless("", "")))).text, nameless("", ""));
  assert.equal((await teacher.accept(...asGradebook(nameless("", "")), { "row:1": "812", "row:2": "814" })).text, nameless(12, 14));
  assert.match(alertIn(await teacher.accept(...asGradebook(nameless("", "")), { "row:1": "812", "row:2": "812" })), /have one login/);

  const quiz = await teacher.post(...asGradebook("Student,ID,SIS User ID,Section,Quiz 1 (5)\n  Points Possible,,,,100\n이서연,1,813,A,70\n"));
  assert.match(alertIn(quiz), /has grades already/);
  assert.doesNotMatch(quiz.text, /value="apply"/);
});

test("a preview that has gone stale is shown again, with what was typed in it", async (t) => {
  const [server, teacher] = await classroom(t);
  const [asha, ben] = [asRoster("id,name\n1,Asha Rao\n"), asRoster("id,name\n1,Ben Ito\n2,Cy Park\n")];
  const stale = formIn(await teacher.post(...ben), ben[0]);
  await teacher.accept(...asha);
  const again = await teacher.post(ben[0], { ...stale, "row:2": "cy", action: "apply" });
  assert.deepEqual(accounts(server), ["1 Asha Rao"]);
  assert.deepEqual([1, 2].map((row) => formIn(again, ben[0])[`row:${row}`][0]), ["", "cy"]);
  assert.match((await teacher.post(...asGradebook("id,name,score\n1,김민수,\n"))).text, /need a look come first: 1/);
});

test("a roster's row for an instructor or a worker comes first, and is left out", async (t) => {
  const [server, teacher] = await classroom(t);
  await server.user("machines", "worker");
  await teacher.accept(...asRoster("Student ID,Name\n1,Asha Rao\n"));
  const roster = asRoster("Student ID,Name\n2,Ben Ito\n1,Zoe Other\nteacher,Eve Prof\nmachines,Max Chine\n");
  const preview = await teacher.post(...roster);
  const logins = Object.entries(formIn(preview, roster[0])).filter(([name]) => name.startsWith("row:"));
  assert.deepEqual(logins.map(([name, [login]]) => `${name}=${login}`), ["row:3=", "row:4=", "row:2=", "row:1=2"]);
  assert.match(preview.text, /need a look come first: 3/);
  assert.match(preview.text, /left out: teacher is an instructor[^]*left out: machines is a program/);
  assert.doesNotMatch((await teacher.accept(...roster)).text, /already had an account/);
  assert.deepEqual(accounts(server), ["1 Asha Rao", "2 Ben Ito"]);
});

test("a preview names each clash of ids or logins, and offers a way on", async (t) => {
  const [, teacher] = await classroom(t);
  const twice = await teacher.post(...asRoster("Student ID,Name\n2005,Bo Chen\n2005,Cy Diaz\n"));
  assert.match(alertIn(twice), /2005 is also on line 2/);
  assert.match(twice.text, /<input type="file" name="roster"/);
  const book = await teacher.post(...asGradebook("id,name,score\n2005,Bo Chen,\n2005,Cy Diaz,\n"));
  assert.match(book.text, /is also on line 2[^]*<input type="file" name="gradebook"/);

  const pair = asRoster("Student ID,Name\n2001,Mina Park\n2002,Jun Kim\n");
  assert.match(alertIn(await teacher.accept(...pair, { "row:1": "mp", "row:2": "mp" })), /have one login, mp$/);
  assert.match(alertIn(await teacher.accept(...pair, { "row:1": "mp", "row:2": "MP" })), /apart from capitals/);

  await teacher.accept(...pair, { "row:1": "mpark" });
  const clash = await teacher.post(...asRoster("Student ID,Name\n2001,Zoe Other\n"));
  assert.match(clash.text, /2001 already belongs to the account mpark Mina Park\. If this row is that person, type mpark\./);
});

test("a gradebook's preview says which column gets the totals", async (t) => {
  const [, teacher] = await classroom(t);
  const canvas = "Student,ID,SIS User ID,Section,Week 1 (5),Quiz (6)\n  Points Possible,,,,100,10\nMina Park,1,2001,A,,\n";
  const { text } = await teacher.post(...asGradebook(canvas));
  assert.match(text, /Week 1 \(5\)<select name="use:5"><option value="" selected>gets the totals</);
  assert.match(text, /Quiz \(6\)<select name="use:6"><option value="" selected>not used</);
});
