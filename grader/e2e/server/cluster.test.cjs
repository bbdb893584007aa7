// Replicas and workers, one behaviour at a time.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { after, before, describe, test } = require("node:test");
const { Cluster, taking } = require("./cluster.cjs");
const { freeze } = require("./processes.cjs");
const { Server, eventually, isFull, largerFiles, right, sleep, slip, wrong } = require("./rig.cjs");
const { Nats, Postgres } = require("./services.cjs");

// They mostly wait for deadlines.
describe("a cluster", { concurrency: 2 }, () => {
  let postgres;
  let nats;
  before(async () => ([postgres, nats] = await Promise.all([Postgres.started(), Nats.started()])));
  after(() => Promise.all([postgres.stop(), nats.stop()]));
  const started = (t, options) => Cluster.started(t, { postgres, nats, ...options });

  test("teams, marks and their release reach every replica", { skip: !isFull && "only under --full" }, async (t) => {
    const cluster = await started(t, { replicas: 2 });
    const [one, two] = cluster.replicas;
    const [teacher, kim, lee] = [await one.user("teacher", "instructor"), await one.user("kim"), await one.user("lee")];
    await cluster.worker();
    await one.settled();
    await teacher.assign("title: Pairs\nproblems: [larger]\nteams: true\nrubric: [{name: style, points: 20}]\n");
    const ids = cluster.sql("SELECT id FROM users WHERE role = 'student'").map(({ id }) => id);
    await teacher.act("/manage/gradebook/1/teams", Object.fromEntries(ids.map((id) => [`team:${id}`, "Owls"])));
    const events = await lee.at(two).events();
    const { id } = await kim.judged(right);
    await eventually(() => events.some(({ event, data }) => event === "submission" && data.id === id));
    const book = async () => (await teacher.at(two).get("/manage/gradebook/1")).text;
    assert.match(await book(), /held until the rubric is marked: 2/);

    // Each marker goes through another replica, at once.
    const comment = (replica, text) => teacher.at(replica).send("POST", "/marking/1/students/kim/comments", { text, rubric: "style", deduction: 2, submission: id, filename: "main.py", line: 1 });
    await Promise.all([comment(one, "first"), comment(two, "second"), teacher.send("PUT", "/marking/1/students/lee", { rubric: "style" })]);
    assert.equal((await book()).match(/strong">116</g).length, 2);
    await teacher.act("/marking/1/comments", { comment: "1", text: "first", rubric: "style", deduct: "5" });
    assert.equal((await book()).match(/strong">113</g).length, 2);
    assert.equal((await lee.at(two).read("/assignments/1/marks")).marks.total, null);
    await teacher.act("/manage/gradebook/1/release");
    assert.equal((await lee.at(two).read("/assignments/1/marks")).marks.total, 113);
    await lee.at(two).act("/assignments/1/marks", { reason: "Why five?" });
    assert.match((await teacher.get("/marking/1")).text, /Why five\?/);
    events.close();
  });

  test("news, sessions and new problems reach every replica", async (t) => {
    const cluster = await started(t, { replicas: 2 });
    const [one, two] = cluster.replicas;
    for (const replica of [one, two]) assert.equal((await replica.nobody().get(new URL(replica.setup).pathname)).status, 200);
    assert.equal(cluster.sql("SELECT 1 FROM publications").length, 1);
    const [teacher, kim] = [await one.user("teacher", "instructor"), await one.user("kim")];
    await cluster.worker(["--server", one.url]);
    const events = await (await kim.loggedIn()).at(two).events("?changes");
    const id = await kim.submit(taking(1.5));
    await eventually(() => events.filter(({ event, data }) => event === "submission" && data.id === id).length === 3);
    assert.ok(events.some(({ event, data }) => event === "progress" && data.progress.includes("AC")));
    assert.equal((await kim.at(two).read(`/submissions/${id}`)).verdict, "AC");
    assert.equal((await kim.at(two).judged(wrong)).result.counterexample.input, "2 1\n");
    const run = (await kim.send("POST", "/runs", { problem: "larger", language: "python", source: right, input: "7 9" })).json.id;
    await eventually(() => events.some(({ event }) => event === "run") && events.some(({ event }) => event === "change"));
    assert.equal((await kim.at(two).read(`/runs/${run}`)).result.output, "9\n");

    // A file of exactly one piece, and one of several.
    const files = { ...largerFiles(), "a.bin": Buffer.alloc(1 << 20, 1), "b.bin": Buffer.alloc((2 << 20) + 1, 2) };
    await teacher.at(two).act("/manage/upload", { package: { name: "fresh.zip", content: one.zip(files) }, open: "on" });
    await one.settled();
    assert.equal((await kim.judged(right, { problem: "fresh" })).verdict, "AC");
    await teacher.post("/manage/people/3/reset");
    await eventually(() => events.ended);
    assert.match((await one.grader(["serve", "--data", "other", "--port", "0"])).err, /another server is using/);
  });

  test("a worker finds hints", async (t) => {
    const cluster = await started(t);
    const [teacher, kim] = [await cluster.first.user("teacher", "instructor"), await cluster.first.user("kim")];
    await cluster.worker();
    await teacher.assign("problems: [larger]\nhints: fix\n");
    const { result } = await kim.judged(slip);
    assert.equal(result.fix.edits[0].line, 2);
  });

  test("a worker takes only what it has the toolchains for, and live work first", async (t) => {
    const cluster = await started(t);
    const server = cluster.first;
    const [teacher, kim] = [await server.user("teacher", "instructor"), await server.user("kim")];
    const without = (name) => ["--config", server.write(`${name}.yaml`, `toolchains: {${name}: {command: absent-${name}}}`)];
    const inC = await kim.submit('#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d", a > b ? a : b); }', { filename: "a.c" });
    // The problem's reference is in Python, so this one can judge nothing.
    await cluster.worker(without("python"));
    const able = await cluster.worker(without("gcc"));
    for (let i = 0; i < 6; ++i) await kim.submit(taking(0.6));
    await kim.outcome(7);
    assert.equal((await kim.read(`/submissions/${inC}`)).status, "queued");
    const page = (await teacher.get("/manage/workers")).text;
    assert.match(page, /no worker can take these<\/span><td>gcc, python<td class="number">1</);
    assert.match(page, new RegExp(`${able.code}</b>.*\n.* ms.*\n.*9 / 9`));
    assert.equal(await server.metric('grader_queue_depth{class="verdict"}'), 1);
    assert.equal(await server.metric("grader_workers"), 2);
    assert.match((await server.nobody().get("/metrics")).text, new RegExp(`_protection{worker=".*${able.code}",sandbox="\\w+",protection="network"} 1`));

    await teacher.act("/manage/rejudges");
    const done = () => cluster.sql("SELECT rejudge_id, submission_id FROM judgings WHERE id > 6 ORDER BY id");
    await eventually(() => done().length > 0);
    const live = await kim.submit(right);
    const earlier = done().length;
    await eventually(() => done().length === 7);
    assert.ok(earlier <= 4);
    assert.ok(done().findIndex((row) => row.submission_id === live) <= earlier + 1);
    await cluster.worker();
    assert.equal((await kim.outcome(inC)).verdict, "AC");
  });

  test("a job that keeps killing workers is a judge error, and takes no other with it", async (t) => {
    const cluster = await started(t, { server: "job_tries: 2" });
    const kim = await cluster.first.user("kim");
    await cluster.worker(["--jobs", "2"]);
    const [deadly, bystander] = [await kim.submit(taking(3)), await kim.submit(taking(2))];
    await cluster.running(bystander);
    for (const attempt of [1, 2]) {
      const job = await cluster.running(deadly, attempt);
      if (attempt === 2) assert.equal(cluster.sql(`SELECT 1 FROM jobs WHERE running = 1 AND worker = '${job.worker}'`).length, 1);
      job.process.kill("SIGKILL");
      await cluster.worker(["--jobs", "2"]);
    }
    assert.equal((await kim.outcome(deadly)).verdict, "JE");
    assert.equal((await kim.outcome(bystander)).verdict, "AC");
    assert.match(cluster.log, /judge error: 2 workers died/);
  });

  test("a judge error on one machine gets a second opinion", async (t) => {
    const cluster = await started(t);
    const server = cluster.first;
    const kim = await server.user("kim");
    const broken = await cluster.worker(["--verbose", "--config", server.write("broken.yaml", "toolchains: {gcc: {paths: [/usr/bin]}}")], { XDG_CACHE_HOME: server.folder });
    const source = '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d", a > b ? a : b); }';
    assert.equal((await kim.judged(source, { filename: "a.c" })).verdict, "JE");
    await cluster.worker();
    for (const id of await Promise.all([1, 2, 3].map(() => kim.submit(source, { filename: "a.c" })))) {
      assert.equal((await kim.outcome(id)).verdict, "AC");
    }
    assert.ok(broken.err.match(/job \d+ begins/g).length > 1);
  });

  test("outages are not tries", async (t) => {
    const own = await Nats.started();
    t.after(() => own.stop());
    const cluster = await started(t, { nats: own, server: "job_tries: 1" });
    const kim = await cluster.first.user("kim");
    await cluster.worker();
    const id = await kim.submit(taking(2.4));
    const outages = [() => own.stop().then(() => sleep(2000)).then(() => own.start()), () => cluster.first.restart()];
    for (const [i, outage] of outages.entries()) {
      (await cluster.running(id, i + 1)).process.kill("SIGKILL");
      await outage();
      await cluster.worker();
    }
    assert.equal((await kim.outcome(id)).verdict, "AC");
  });

  test("SIGTERM lets a worker finish, SIGINT does not, and a pause changes no verdict", async (t) => {
    const cluster = await started(t, { server: "job_tries: 1" });
    const kim = await cluster.first.user("kim");
    await cluster.worker();
    const [long, next] = [await kim.submit(taking(4.5)), await kim.submit(taking(3))];
    for (const [id, signal, status] of [[long, "SIGTERM", "done"], [next, "SIGINT", "queued"]]) {
      const { process: worker } = await cluster.running(id);
      worker.kill(signal);
      assert.equal((await worker.ended).status, 0, worker.err);
      assert.equal((await kim.read(`/submissions/${id}`)).status, status);
      assert.deepEqual([(await kim.read(`/submissions/${next}`)).status, cluster.sql("SELECT 1 FROM workers")], ["queued", []]);
      await cluster.worker();
    }
    await cluster.first.settled();
    assert.deepEqual(cluster.sql("SELECT verdict FROM judgings"), [{ verdict: "AC" }, { verdict: "AC" }]);

    // No other worker is there to take over, and the pause outlasts the run's wall time.
    const paused = async (answer) => {
      const sleeper = `#include <stdio.h>\n#include <unistd.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); usleep(600000); printf("%d", ${answer}); }`;
      const id = await kim.submit(sleeper, { filename: "a.c" });
      await eventually(async () => (await kim.read(`/submissions/${id}`)).progress.includes("AC"));
      const thaw = freeze((await cluster.running(id)).process);
      await sleep(5500).finally(thaw);
      return (await kim.outcome(id)).verdict;
    };
    assert.equal(await paused("a > b ? a : b"), "AC");
    // A rejection is looked at again, for a virtual machine may count its pause as CPU time.
    assert.equal(await paused("a == b ? 0 : a > b ? a : b"), "WA");
    assert.match(cluster.log, /was held up/);
  });

  test("a late, repeated or damaged result commits nothing", async (t) => {
    const cluster = await started(t);
    const [kim, machine] = [await cluster.first.user("kim"), Object.assign(cluster.first.nobody(), { token: cluster.token })];
    const ask = (what, body) => machine.request("POST", `/worker/v1/${what}`, typeof body === "string" ? body : JSON.stringify(body));
    const model = await kim.submit(right);
    const worker = await cluster.worker();
    const { problem_version: version } = await kim.outcome(model);
    const [about] = cluster.sql("SELECT * FROM workers");
    worker.kill();
    await worker.ended;
    const result = cluster.sql("SELECT convert_from(result, 'UTF8') AS text FROM results")[0].text;
    const id = await kim.submit(right);
    const job = (await eventually(() => cluster.sql("SELECT id FROM jobs WHERE needs IS NOT NULL")[0])).id;
    const start = async (code, queue = "verdict-python") => (await ask("start", { ticket: { job, code }, queue, worker: "w", toolchains: "python", is_alone: true })).json;
    const finish = (code, more) => ask("finish", { ticket: { job, code }, findings: { result, version, rules: "", feedback: "samples", output: null, credit: { parts: [], lenient: null }, ...more } });
    assert.equal((await start("stray", "rejudge-python")).ruling, "settled");
    assert.equal((await start("early")).brief.source.files[0].text, right);
    await sleep(1100);
    for (let i = 0; i < 2; ++i) assert.equal((await start("late")).ruling, "go_on");
    assert.deepEqual(cluster.sql("SELECT attempt, losses FROM jobs"), [{ attempt: 2, losses: "early" }]);
    assert.equal((await finish("early")).json.ruling, "superseded");
    assert.deepEqual(cluster.sql("SELECT losses FROM jobs"), [{ losses: "" }]);
    for (const damage of [{ result: result.slice(4) }, { result: "%" }, { feedback: 7 }, { rules: { base64: "/w==" } }]) assert.equal((await finish("late", damage)).status, 400);
    const outdated = await ask("check-in", { machine: { ...about, release: "0.1.0" }, settings: "" });
    assert.deepEqual([outdated.status, outdated.json.error], [409, "the worker is of release 0.1.0; upgrade it"]);
    assert.equal((await ask("finish", "[".repeat(100_000))).status, 400);
    assert.equal((await kim.read(`/submissions/${id}`)).verdict, null);
    for (let i = 0; i < 2; ++i) assert.equal((await finish("late")).json.ruling, "settled");
    assert.equal(cluster.sql(`SELECT 1 FROM judgings WHERE submission_id = ${id}`).length, 1);
  });

  test("a worker checks its copies, and is refused without showing a secret", async (t) => {
    const cluster = await started(t);
    const server = cluster.first;
    const kim = await server.user("kim");
    const worker = await cluster.worker(["--data", "copies"]);
    const { problem_version: version } = await kim.judged(right);
    for (const file of ["cmdline", "environ"]) {
      assert.doesNotMatch(fs.readFileSync(`/proc/${worker.pid}/${file}`, "latin1"), new RegExp(`${Nats.password}|${cluster.token}`));
    }
    worker.kill();
    await worker.ended;
    fs.writeFileSync(path.join(server.folder, "copies/grader.versions", version, "problems/larger/samples/1.ans"), "0\n");
    const again = await cluster.worker(["--data", "copies"]);
    assert.equal((await kim.judged(right)).verdict, "AC");

    const alone = await Server.started(t, { database: undefined });
    for (const [flags, variables, cause] of [
      [[], { GRADER_TOKEN: "" }, /set GRADER_TOKEN/],
      [[], { GRADER_TOKEN: "guess" }, /token is not valid/],
      [[], { GRADER_TOKEN: kim.token }, /takes a worker's token/],
      [["--broker", nats.url("server").replace("server:", "nobody:")], {}, /Authorization Violation/i],
      [["--broker", nats.url("worker").replace("@", "/@")], {}, /takes a URL such as/],
      [["--sandbox", "none"], {}, /without a sandbox/],
      [["--config", server.write("own.yaml", "limits: {time: 9s}")], {}, /differ from the server's/],
      [["--server", alone.url], { GRADER_TOKEN: (await alone.user("w", "worker")).token }, /without --broker/],
    ]) {
      const { status, err } = await cluster.spawnWorker([...flags, "--verbose"], variables).ended;
      assert.equal(status, 2, err);
      assert.match(err, cause);
    }
    const other = await Nats.started();
    t.after(() => other.stop());
    const astray = await cluster.worker(["--broker", other.url("worker")]);
    await eventually(() => /the same --broker/.test(astray.err));
    assert.doesNotMatch(again.err, /broker/);
    await server.grader(["user", "reset", "machines"]);
    const id = await kim.submit(right);
    assert.equal((await again.ended).status, 2);
    assert.equal((await kim.read(`/submissions/${id}`)).status, "queued");
    for (const secret of [Nats.password, cluster.token, kim.token]) assert.ok(!cluster.log.includes(secret));
  });

  test("a server on SQLite has a broker and workers of its own, and takes over from one without", async (t) => {
    const server = await Server.started(t, { database: undefined, flags: ["--workers", "1"] });
    const kim = await server.user("kim");
    const id = await kim.submit(taking(1.5));
    await eventually(async () => (await kim.read(`/submissions/${id}`)).status === "running");
    await server.stop("SIGKILL");
    await server.restart(["--broker", nats.url("server")]);
    assert.equal((await kim.outcome(id)).verdict, "AC");
    assert.equal((await kim.judged(wrong)).verdict, "WA");
  });
});
