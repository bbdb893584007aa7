// Teams that hand in once.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { alertIn, formIn } = require("./client.cjs");
const { Server, inMinutes, right, wrong } = require("./rig.cjs");

test("teams", async (t) => {
  const server = await Server.started(t);
  const teacher = await server.user("teacher", "instructor");
  const [kim, lee, moe, ned] = [await server.user("kim"), await server.user("lee"), await server.user("moe"), await server.user("ned")];
  const enrol = (content) => teacher.accept("/manage/roster", { roster: { name: "roster.csv", content } });
  const definition = `title: Project\nproblems: [larger]\nmax_attempts: 2\ndeadline: ${inMinutes(-60)}\nlate: 50%\nextensions: {lee: 2 days}\nrubric: [{name: style, points: 20}]\n`;
  const path = "/manage/gradebook/1/teams";
  const move = async (changes) => teacher.act(path, { ...formIn(await teacher.get(path), path), ...changes });
  const column = async (name) => (await teacher.read("/marking/1")).students.map((student) => student[name]);
  // The gradebook keeps its rows, so it shows whether each change reached them.
  const totals = async () => Array.from((await teacher.get("/manage/gradebook/1")).text.matchAll(/number strong">(?:<[^>]*>)?([^<]*)/g), (match) => match[1]).join(" ");
  const readers = async (id) => (await Promise.all([kim, lee, moe, ned].map(async (one) => ((await one.get(`/api/v1/submissions/${id}/source`)).status === 200 ? one.login : [])))).flat();
  const listed = async (client) => (await client.read("/submissions")).submissions.map(({ id }) => id);

  await t.test("an assignment takes the roster's teams, and follows it until there is work", async () => {
    await enrol("login,group\nkim,1\nlee,1\nmoe,1\nned,1\n");
    await teacher.assign(`${definition}teams: true\n`);
    assert.deepEqual(await column("team"), [null, null, null, null]);
    await enrol("login,team,section\nkim,1,A\nlee,1,A\n");
    await enrol("login,team,section\nmoe,1,B\nned,1,B\n");
    assert.deepEqual(await column("team"), ["1 (A)", "1 (A)", "1 (B)", "1 (B)"]);
    await enrol("login,team\nkim,Owls\nlee,Owls\nmoe,Foxes\nned,\n");
    assert.equal(await totals(), "– – – –");
    await kim.judged(wrong);
    await enrol("login,team\nkim,Later\nlee,Owls\nmoe,Later\nned,\n");
    assert.deepEqual(await column("team"), ["Owls", "Owls", "Foxes", null]);
  });

  await t.test("members share submissions, attempts and marks, but not an extension", async () => {
    assert.equal(await totals(), "held held – –");
    await lee.judged(right);
    assert.deepEqual([await readers(1), await readers(2)], [["kim", "lee"], ["kim", "lee"]]);
    assert.deepEqual([await listed(kim), await listed(moe)], [[2, 1], []]);
    assert.match((await kim.get("/problems/larger")).text, /href="\/submissions\/2"/);
    const refused = await kim.send("POST", "/submissions", { problem: "larger", filename: "main.py", source: right });
    assert.match(refused.json.error, /your team has used its 2 attempts/);
    assert.match((await teacher.get("/marking/1")).text, /0 of 1 marked/);
    await teacher.send("PUT", "/marking/1/students/kim", { rubric: "style", score: 10 });
    assert.equal(await totals(), "55 110 – –");
    assert.doesNotMatch((await teacher.get("/manage/gradebook/1/similar")).text, /100%/);
  });

  await t.test("a rejudge of one member's submission reaches the others", async () => {
    server.sql("UPDATE judgings SET verdict = 'WA', score = 0 WHERE submission_id = 2");
    await server.restart();
    assert.equal(await totals(), "5 10 – –");
    const rejudge = await teacher.act("/manage/rejudges", { user: "lee" });
    await server.settled();
    assert.match((await teacher.get(rejudge)).text, /10 → 110/);
    await teacher.act(`${rejudge}/apply`);
    assert.equal(await totals(), "55 110 – –");
  });

  await t.test("work stays with the team that it was handed in for", async () => {
    const marking = "/marking/1/students/3";
    const opened = formIn(await teacher.get(marking), marking);
    await move({ "team:3": "foxes" });
    assert.equal(await totals(), "55 – – –");
    assert.deepEqual([await readers(1), await readers(2)], [["kim"], ["kim", "lee"]]);
    assert.match(alertIn(await teacher.post(marking, { ...opened, "score:style": "1" })), /changed teams/);
    await move({ "team:3": "Owls" });
    await move({ "team:2": "Eagles", "team:3": "Eagles" });
    assert.equal(await totals(), "55 110 – –");
    await move({ "team:2": "", "team:3": "" });
    assert.equal(await totals(), "held held – –");
    assert.match((await teacher.get(path)).text, /no members: Eagles/);
    await move({ "team:2": "Eagles", "team:3": "Eagles" });
  });

  await t.test("what a student handed in alone counts for the team that they join", async () => {
    const { id } = await ned.judged(right);
    assert.deepEqual(await readers(id), ["ned"]);
    await move({ "team:5": "Foxes" });
    assert.deepEqual([await totals(), await readers(id)], ["55 110 held held", ["moe", "ned"]]);
    await teacher.send("PUT", "/marking/1/students/moe", { rubric: "style", score: 2 });
    await move({ "team:5": "" });
    assert.deepEqual([await totals(), await readers(id)], ["55 110 – held", ["ned"]]);
  });

  await t.test("teams that swap their names keep their own work", async () => {
    await move({ "team:2": "Foxes", "team:3": "Foxes", "team:4": "Eagles" });
    assert.deepEqual([await column("team"), await totals()], [["Foxes", "Foxes", "Eagles", null], "55 110 – held"]);
  });

  await t.test("attempts that a new member used alone take no mark from the team", async () => {
    await ned.judged(wrong);
    await moe.judged(wrong);
    const { id } = await moe.judged(right);
    await move({ "team:5": "Eagles" });
    assert.match((await teacher.get("/marking/1/students/4")).text, new RegExp(`${id}/main.py`));
    await move({ "team:5": "" });
  });

  await t.test("without `teams: true` each is alone, and the teams are kept", async () => {
    await teacher.assign(definition, 1);
    assert.deepEqual([await totals(), await readers(2), await listed(kim)], ["held held held held", ["lee"], [1]]);
    await teacher.assign(`${definition}teams: true\n`, 1);
    assert.equal(await totals(), "55 110 held held");
  });
});
