// LTI and the execution APIs, across two replicas on PostgreSQL.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { Caller, base64 } = require("./callers.cjs");
const { Cluster } = require("./cluster.cjs");
const { Platform, listen } = require("./provider.cjs");
const { eventually, right } = require("./rig.cjs");
const { Nats, Postgres } = require("./services.cjs");

test("each step may reach another replica, and nothing is sent twice", async (t) => {
  const [postgres, nats] = await Promise.all([Postgres.started(), Nats.started()]);
  const received = [];
  const port = await listen(t, (request) => [200, { count: received.push(JSON.parse(request.body).stdout) }]);
  const cluster = await Cluster.started(t, { postgres, nats, replicas: 2, server: "clients: {callback_hosts: [127.0.0.1]}" });
  const [first, second] = cluster.replicas;
  await cluster.worker();
  t.after(() => Promise.all([postgres.stop(), nats.stop()]));

  const caller = await Caller.of(first);
  await eventually(async () => (await caller.at(second).jobe("GET", "/languages")).json.length > 0);
  await caller.jobe("PUT", "/files/data00001", { file_contents: base64("a\0b") });
  assert.equal((await caller.at(second).run("python3", "print(open('d').read())", { file_list: [["data00001", "d"]] })).stdout, "a\0b\n");
  const { token } = await caller.submit(46, "echo 1", { callback_url: `http://127.0.0.1:${port}/` }, "");
  await eventually(async () => (await caller.at(second).judge0("GET", `/submissions/${token}`)).json.stdout === "1\n");

  const teacher = await first.user("teacher", "instructor");
  await teacher.assign("problems: [larger]\n");
  const platform = await (await Platform.started(t)).registerAt(teacher);
  const kim = first.nobody();
  await platform.launch(kim, { sub: "kim", assignment: 1 });
  await teacher.act("/manage/courses/1", { assignment: "1" });
  const form = await platform.launchForm(kim, { sub: "kim", assignment: 1 });
  await kim.get(await kim.at(second).act("/lti/launch", form));
  await kim.judged(right);
  await eventually(() => platform.cells.get("A1 kim")?.scoreGiven === 100);
  const [{ id }] = cluster.sql("SELECT id FROM users WHERE role = 'student'");
  for (const points of [10, 20, 30, 40]) await teacher.at(cluster.replicas[(points / 10) % 2]).act(`/manage/gradebook/1/students/${id}`, { "score:": `${points}` });
  await eventually(() => platform.cells.get("A1 kim").scoreGiven === 40);
  const stamps = platform.calls.filter(({ path }) => path.endsWith("/scores")).map(({ body }) => JSON.parse(body).timestamp);
  assert.deepEqual(stamps, [...new Set(stamps)].sort());
  assert.deepEqual(received, [base64("1\n")]);
});
