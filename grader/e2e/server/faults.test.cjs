// The fault run: two replicas and three workers, while each part in turn is made to fail.

const assert = require("node:assert/strict");
const { after, before, test } = require("node:test");
const { Cluster, taking } = require("./cluster.cjs");
const { freeze } = require("./processes.cjs");
const { eventually, isFull, right, sleep, wrong } = require("./rig.cjs");
const { Nats, Postgres } = require("./services.cjs");

let postgres;
let nats;
before(async () => ([postgres, nats] = await Promise.all([Postgres.started(), Nats.started()])));
after(() => Promise.all([postgres.stop(), nats.stop()]));

const kinds = [
  ...Array(12).fill([right, "AC"]),
  [taking(0.3), "AC"],
  [wrong, "WA"],
  ["def broken(\n", "CE"],
  ["print(1 // 0)\n", "RTE"],
];

async function faultRun(t, total) {
  const cluster = await Cluster.started(t, { postgres, nats, replicas: 2 });
  const students = await Promise.all(["a", "b", "c", "marked"].map((login) => cluster.first.user(login)));
  const marked = students.pop();
  await Promise.all([cluster.worker(), cluster.worker(), cluster.worker()]);
  const acknowledged = new Map();
  let sent = 0;

  /** To each replica in turn, until one takes it. */
  async function submit(student, [code, verdict]) {
    for (;;) {
      const source = `# ${++sent}\n${code}`;
      const client = student.at(cluster.replicas[sent % 2]);
      const reply = await client.send("POST", "/submissions", { problem: "larger", filename: "main.py", source }).catch((error) => {
        assert.match(error.code, /^(ECONN|EPIPE)/);
      });
      if (reply?.status === 202) {
        assert.ok(!acknowledged.has(reply.json.id));
        acknowledged.set(reply.json.id, { student, source, verdict });
        return reply.json.id;
      }
      assert.equal(reply?.status ?? 503, 503, reply?.text);
      await sleep(50);
    }
  }

  // Each strikes while `job` is running, and while more submissions come in.
  const faults = {
    async "a worker is killed"(job) {
      job.process.kill("SIGKILL");
      await Promise.all([cluster.worker(), cluster.running(job.subject, 2)]);
    },
    async "a worker is paused past its deadline"(job) {
      const thaw = freeze(job.process);
      await cluster.running(job.subject, 2).finally(thaw);
    },
    async "a replica is killed"() {
      await cluster.replicas[1].stop("SIGKILL");
      await sleep(1000);
      await cluster.replicas[1].start();
    },
    async "the broker is restarted"() {
      await nats.stop("SIGKILL");
      await sleep(2500);
      await nats.start();
    },
    async "the broker's storage is wiped"() {
      await nats.stop("SIGKILL");
      nats.wipe();
      await nats.start();
    },
    async "the database is restarted"() {
      await postgres.stop("SIGQUIT");
      await sleep(2500);
      await postgres.start();
    },
  };
  const share = Math.ceil(total / Object.keys(faults).length) - 1;
  for (const [name, strike] of Object.entries(faults)) {
    const job = await cluster.running(await submit(marked, [taking(1.5), "AC"]));
    const sending = Promise.all(
      students.map(async (student, place) => {
        for (let i = place; i < share; i += students.length) {
          await submit(student, kinds[(7 * i + job.subject) % kinds.length]);
          await sleep(6000 / share);
        }
      }),
    );
    await strike(job);
    await sending;
    t.diagnostic(`${name}: ${cluster.sql("SELECT COUNT(*) AS n FROM jobs")[0].n} jobs are left`);
    await eventually(() => cluster.sql(`SELECT 1 FROM jobs WHERE id = ${job.id}`).length === 0);
  }

  await cluster.first.settled();
  t.diagnostic(`${acknowledged.size} submissions`);
  for (const [id, { student, source, verdict }] of acknowledged) {
    const client = student.at(cluster.replicas[id % 2]);
    const state = await client.read(`/submissions/${id}`);
    assert.deepEqual([id, state.status, state.verdict], [id, "done", verdict]);
    assert.equal(Boolean(state.result.explanation), verdict === "WA" || verdict === "RTE");
    assert.equal((await client.read(`/submissions/${id}/source`)).files[0].source, source);
  }
  assert.deepEqual(cluster.sql("SELECT id FROM submissions s WHERE (SELECT COUNT(*) FROM judgings WHERE submission_id = s.id) <> 1"), []);
  assert.deepEqual(cluster.workers.map((worker) => worker.exitCode ?? worker.signalCode).filter((end) => end !== null), ["SIGKILL"]);
  for (const secret of [Postgres.password, Nats.password, cluster.token]) assert.ok(!cluster.log.includes(secret));
}

for (let pass = 1; pass <= (isFull ? 3 : 1); ++pass) {
  test(`every acknowledged submission gets one verdict, the right one (${pass})`, (t) => faultRun(t, isFull ? 500 : 42));
}
