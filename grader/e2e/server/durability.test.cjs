const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { descendantsOf, signalAll } = require("./processes.cjs");
const { alertIn } = require("./client.cjs");
const { Server, eventually, isFull, right, sleep, wrong } = require("./rig.cjs");

test("an acknowledged submission survives being killed at any moment, with one verdict", async (t) => {
  const server = await Server.started(t, { settings: "server: {queued: 5, per_minute: 100000}" });
  const students = await Promise.all(["a", "b", "c"].map((login) => server.user(login)));
  const kinds = [[right, "AC"], [right, "AC"], [wrong, "WA"], ["def broken(\n", "CE"], [`import time\ntime.sleep(0.05)\n${right}`, "AC"]];
  const acknowledged = new Map();
  let seed = 1;
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  let isOver = false;
  const senders = students.map(async (student) => {
    for (let i = 0; !isOver; ++i) {
      const [code, verdict] = kinds[random(kinds.length)];
      const source = `# ${student.login} ${i}\n${code}`;
      const reply = await student.send("POST", "/submissions", { problem: "larger", filename: "main.py", source }).catch((error) => {
        assert.match(error.code, /^(ECONN|EPIPE)/);
      });
      if (reply?.status !== 202) await sleep(10);
      else {
        assert.ok(!acknowledged.has(reply.json.id));
        acknowledged.set(reply.json.id, { student, source, verdict });
      }
    }
  });

  let interrupted = 0;
  for (let round = 0; round < (isFull ? 60 : 12); ++round) {
    await sleep(random(700));
    const outside = fs.readlinkSync(path.join(server.data, "grader.outside"));
    server.write("data/grader.tmp/half-done", "");
    // As a service manager would: the server alone, or with its helpers and their runs.
    const [signal, reachesAll] = [["SIGKILL", false], ["SIGKILL", true], ["SIGKILL", false], ["SIGTERM", true]][round % 4];
    if (reachesAll) {
      // Held still, the server reaps no child, so none of its helpers' numbers can pass to a stranger.
      server.child.kill("SIGSTOP");
      const own = descendantsOf(server.child.pid);
      if (signal === "SIGTERM") server.child.kill(signal);
      signalAll(own, signal);
      server.child.kill("SIGCONT");
    }
    await server.stop(signal);
    interrupted += server.sql("SELECT COUNT(*) AS n FROM jobs WHERE running = 1")[0].n;
    await server.start();
    assert.ok(!fs.existsSync(outside));
    assert.ok(!fs.existsSync(path.join(server.data, "grader.tmp/half-done")));
  }
  isOver = true;
  await Promise.all(senders);
  await server.settled();
  t.diagnostic(`${acknowledged.size} submissions, ${interrupted} jobs cut short`);
  assert.ok(acknowledged.size >= 15 && interrupted > 0);
  for (const [id, { student, source, verdict }] of acknowledged) {
    const state = await student.read(`/submissions/${id}`);
    assert.deepEqual([state.status, state.verdict, Boolean(state.result.explanation)], ["done", verdict, verdict === "WA"]);
    assert.equal((await student.read(`/submissions/${id}/source`)).files[0].source, source);
  }
  assert.deepEqual(server.sql("SELECT s.id FROM submissions s WHERE (SELECT COUNT(*) FROM judgings WHERE submission_id = s.id) <> 1 OR verdict = 'JE'"), []);
  assert.deepEqual(server.sql("PRAGMA integrity_check"), [{ integrity_check: "ok" }]);
});

test("a backup taken while serving restores to a whole server", async (t) => {
  const server = await Server.started(t);
  const teacher = await server.user("teacher", "instructor");
  const kim = await server.user("kim");
  await teacher.assign("problems: [larger]\n");
  const first = await kim.judged(wrong);
  await server.restart(["--workers", "0"]);
  await kim.submit(right);
  const backup = (...words) => server.grader(["backup", "--format", "json", ...words]);
  const saving = backup("--data", server.data, "--out", "copy.db");
  for (let i = 0; i < 10; ++i) await kim.submit(right);
  const { submissions } = JSON.parse((await saving).out);
  assert.ok(submissions >= 2);
  assert.equal(fs.statSync(path.join(server.folder, "copy.db")).mode & 0o077, 0);
  assert.match((await backup("--data", server.data, "--out", "copy.db")).err, /exists/);
  assert.match((await backup("--data", server.data, "--out", "data/grader.db", "--force")).err, /database itself/);
  await server.stop();
  assert.match((await backup("--data", server.data, "--restore", "copy.db")).err, /has a database already/);
  const whole = fs.readFileSync(path.join(server.folder, "copy.db"));
  for (const damaged of [whole.subarray(0, whole.length / 2), "a letter", ""]) {
    server.write("damaged.db", damaged);
    assert.equal((await backup("--data", "restored", "--restore", "damaged.db")).status, 2);
  }

  for (const folder of ["data", "problems/larger"]) fs.rmSync(path.join(server.folder, folder), { recursive: true });
  assert.equal((await backup("--data", "restored", "--restore", "copy.db")).status, 0);
  server.data = path.join(server.folder, "restored");
  // Outside any set, where a new server would take the bundled problems.
  fs.rmSync(path.join(server.folder, "problems"), { recursive: true });
  await server.restart([]);
  await server.settled();
  assert.match(alertIn(await teacher.post("/manage/reload")), /problems is gone; put it back/);
  assert.deepEqual(await kim.read("/submissions/1"), first);
  assert.equal((await (await kim.loggedIn()).read("/submissions")).submissions.length, submissions);
  assert.equal((await teacher.grades(1)).kim.total, "100");
});

test("a problem's files that were damaged on disk are put right", async (t) => {
  const server = await Server.started(t);
  const kim = await server.user("kim");
  const { version } = await kim.read("/problems/larger");
  await server.stop("SIGKILL");
  fs.writeFileSync(path.join(server.data, "grader.versions", version, "problems/larger/samples/1.ans"), "");
  await server.start();
  assert.equal((await kim.judged(right)).verdict, "AC");
});

// Asked of the kernel by other means, so that a fault of the grader's cannot skip its own tests.
const askLandlock = "import ctypes, sys; sys.exit(ctypes.CDLL(None).syscall(444, None, 0, 1) < 1)";
const offers = {
  namespaces: spawnSync("unshare", ["-Urmnpf", "--mount-proc", "true"]).status === 0,
  landlock: spawnSync("python3", ["-c", askLandlock]).status === 0,
};
const canMount = spawnSync("unshare", ["-m", "true"]).status === 0;

test("a full disk is a clear error, and loses nothing", { skip: !canMount && "only root can mount a small disk" }, async (t) => {
  const server = new Server(t);
  fs.mkdirSync(server.data);
  // The disk exists only in the server's own mount namespace, and goes with it.
  const script = 'mount -t tmpfs -o size=6m tmpfs "$0" && "$1" user add kim --data "$0" --format json >kim.json && exec "$@"';
  await server.start(["unshare", "-m", "sh", "-c", script, server.data], {});
  const kim = Object.assign(server.nobody(), JSON.parse(fs.readFileSync(path.join(server.folder, "kim.json"))));
  await eventually(async () => (await kim.read("/problems")).problems.length > 0);
  await kim.judged(right);
  const slow = await kim.submit(`import time\ntime.sleep(0.3)\n${right}`);
  const filler = `/proc/${server.child.pid}/root${server.data}/filler`;
  assert.throws(() => fs.writeFileSync(filler, Buffer.alloc(8 << 20)), /ENOSPC/);
  const refused = await kim.send("POST", "/submissions", { problem: "larger", filename: "main.py", source: right });
  assert.deepEqual([refused.status, /disk is full/.test(refused.json.error)], [507, true]);
  assert.equal((await kim.get("/healthz")).status, 503);
  assert.equal((await kim.get("/submissions/1")).status, 200);
  await eventually(() => /disk that holds .* is full/.test(server.child.err));
  await sleep(1500);
  fs.rmSync(filler);
  assert.equal((await kim.outcome(slow)).verdict, "AC");
  assert.equal((await kim.get("/healthz")).status, 200);
  assert.equal((await kim.judged(right)).id, slow + 1);
});

test("a full folder for temporary files causes no judge error", { skip: !(canMount && offers.landlock) && "needs Landlock, and root to mount a small disk" }, async (t) => {
  const server = new Server(t, { flags: ["--sandbox", "landlock"] });
  const small = path.join(server.folder, "small");
  fs.mkdirSync(small);
  fs.chmodSync(server.folder, 0o755);
  const script = 'mount -t tmpfs -o size=40m tmpfs "$0" && "$1" user add kim --data data --format json >kim.json && TMPDIR=$0 exec "$@"';
  await server.start(["unshare", "-m", "sh", "-c", script, small], {});
  const kim = Object.assign(server.nobody(), JSON.parse(fs.readFileSync(path.join(server.folder, "kim.json"))));
  await eventually(async () => (await kim.read("/problems")).problems.length > 0);
  const filler = `/proc/${server.child.pid}/root${small}/filler`;
  assert.throws(() => fs.writeFileSync(filler, Buffer.alloc(41 << 20)), /ENOSPC/);
  const id = await kim.submit(right);
  await eventually(async () => (await kim.get("/healthz")).status === 503 || (await kim.read(`/submissions/${id}`)).verdict);
  fs.rmSync(filler);
  assert.equal((await kim.outcome(id)).verdict, "AC");
});

test("what the server refuses to start with", async (t) => {
  const server = await Server.started(t);
  const refusal = async (...words) => {
    const { status, err } = await server.grader(["serve", "--data", "other", "--port", "0", ...words]);
    assert.equal(status, 2, err);
    return err;
  };
  assert.match(await refusal("--sandbox", "none"), /does not run without a sandbox/);
  assert.match(await refusal("--data", server.data), /another server is using/);
  assert.match(await refusal("--port", `${server.port}`), /cannot listen on port/);
  assert.match(await refusal("--url", "https://judge.test/class"), /no path/);
  const listening = fs.readFileSync("/proc/net/tcp", "utf8");
  assert.ok(listening.includes(`0100007F:${server.port.toString(16).toUpperCase().padStart(4, "0")} 00000000:0000 0A`));
  await server.stop();
  server.sql("INSERT INTO grader_migrations VALUES (99, 0)");
  assert.match(await refusal("--data", server.data), /schema 99, from a later grader/);
});

for (const mode of ["namespaces", "landlock"]) {
  test(`a submission cannot read the data folder under ${mode}`, { skip: !offers[mode] && "this machine lacks that mode" }, async (t) => {
    const server = new Server(t, { flags: ["--sandbox", mode] });
    await server.start();
    const kim = await server.user("kim");
    const { version } = await kim.read("/problems/larger");
    const targets = ["grader.db", `grader.versions/${version}/problems/larger/reference.py`].map((name) => path.join(server.data, name));
    const source = `for name in ${JSON.stringify(targets)}:\n    try:\n        open(name, "rb").read(1)\n        print("read")\n    except OSError:\n        print("refused")\n`;
    const run = async (filename, text) => {
      const { id } = (await kim.send("POST", "/runs", { problem: "larger", filename, source: text })).json;
      return eventually(async () => (await kim.read(`/runs/${id}`)).result);
    };
    assert.equal((await run("main.py", source)).output, "refused\nrefused\n");
    assert.match((await run("main.c", `#include "${targets[1]}"\n`)).compile_output, /No such file|Permission denied/);
    assert.equal((await server.grader(["run", server.write("control.py", source), "--sandbox", "none"])).out, "read\nread\n");
  });
}
