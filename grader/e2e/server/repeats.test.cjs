// Every change is safe to send twice.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { formIn, linksIn } = require("./client.cjs");
const { Server, right, wrong } = require("./rig.cjs");

/** Sends a page's form twice at once, and then again. All must get the same reply. */
async function sendThrice(client, page, action, more) {
  const form = { ...formIn(typeof page === "string" ? await client.get(page) : page, action), ...more };
  const replies = [...(await Promise.all([client.post(action, form), client.post(action, form)])), await client.post(action, form)];
  for (const { status, headers, text } of replies) assert.deepEqual([status, headers.location, text], [replies[0].status, replies[0].headers.location, replies[0].text]);
  assert.ok(replies[0].status < 400, replies[0].text);
  return replies[0];
}

test("a form that is sent again makes its change once, and gets its first reply", async (t) => {
  const server = await Server.started(t);
  const teacher = await (await server.user("teacher", "instructor")).loggedIn();
  await sendThrice(teacher, "/manage/assignments/new", "/manage/assignments/new", { title: "Week 1", problem: "larger" });
  assert.equal((await teacher.read("/assignments")).assignments.length, 1);

  const preview = await teacher.post("/manage/roster", { roster: { name: "a.csv", content: "id,name\n1,Kim\n2,Lee\n" } });
  const [first] = linksIn(await sendThrice(teacher, preview, "/manage/roster", { action: "apply" }));
  const [second] = linksIn(await sendThrice(teacher, "/manage/people/3", "/manage/people/3/reset"));
  const secrets = [first, second].map((link) => link.split("/").pop());
  for (const link of [first, second]) {
    const student = server.nobody();
    await sendThrice(student, link, link, { password: "a long password", confirmation: "a long password" });
    assert.equal((await student.get("/account")).status, 200);
    assert.equal((await server.nobody().get(link)).status, 404);
    const token = (await sendThrice(student, "/account", "/account/token")).text.match(/GRADER_TOKEN=(\w+)/)[1];
    await Object.assign(server.nobody(), { token }).read("/me");
    secrets.push(token, student.cookies.get("grader_session"));
  }
  const hex = server.database ? "encode(reply, 'hex')" : "hex(reply)";
  const kept = Buffer.from(server.sql(`SELECT ${hex} AS reply FROM receipts`).map(({ reply }) => reply).join(""), "hex");
  assert.ok(kept.length > 0);
  for (const secret of secrets) assert.ok(!kept.includes(secret));
});

test("a submission with a key costs one attempt, also across a restart", async (t) => {
  const server = await Server.started(t);
  const [teacher, kim, lee] = [await server.user("teacher", "instructor"), await server.user("kim"), await server.user("lee")];
  await teacher.assign("problems: [larger]\nmax_attempts: 2\n");
  kim.headers["Idempotency-Key"] = lee.headers["Idempotency-Key"] = "one";
  assert.deepEqual(await Promise.all([kim.submit(wrong), kim.submit(wrong), kim.submit(wrong)]), [1, 1, 1]);
  await server.restart();
  assert.deepEqual([await kim.submit(wrong), await lee.submit(wrong), await kim.submit(right), await kim.submit(right)], [1, 2, 3, 3]);
});

test("an explanation that ran out of time says so, and its owner can ask for it again", async (t) => {
  const server = new Server(t);
  server.write("config.yaml", "limits: {explanation: 1ms}\n");
  await server.start();
  const [kim, lee] = [await server.user("kim"), await server.user("lee")];
  await kim.judged(wrong);
  assert.match((await kim.get("/submissions/1")).text, /ran out of time[^]*Search for longer/);
  await server.restart(["--workers", "0"]);
  assert.equal((await lee.post("/submissions/1/explain")).status, 404);
  for (let i = 0; i < 2; ++i) await kim.act("/submissions/1/explain");
  assert.equal(await server.metric('grader_jobs{kind="explain"}'), 1);
  await server.restart([]);
  assert.equal((await kim.outcome(1, true)).result.verdict, "WA");
});
