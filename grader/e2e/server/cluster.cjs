// Replicas and workers of one course, on a real PostgreSQL and a real NATS.

const assert = require("node:assert/strict");
const { Server, eventually, right } = require("./rig.cjs");
const { newDatabase } = require("./psql.cjs");

/** A right program that takes that many seconds over the three tests of `larger`. */
const taking = (seconds) => `import time\ntime.sleep(${seconds / 3})\n${right}`;

class Cluster {
  /** `server` is more of the settings under that key. */
  static async started(t, { postgres, nats, replicas = 1, server = "", problems }) {
    const settings = `server: {job_deadline: 2s, queued: 1000, per_minute: 100000, ${server}}`;
    const flags = ["--workers", "0", "--broker", nats.url("server")];
    const first = new Server(t, { database: newDatabase(postgres.url), settings, flags, problems });
    const own = Object.assign(new Cluster(), { t, nats, first, replicas: [first], workers: [] });
    while (own.replicas.length < replicas) own.replicas.push(first.twin(t));
    await Promise.all(own.replicas.map((replica) => replica.start()));
    own.token = (await first.user("machines", "worker")).token;
    return own;
  }

  /** It has no way into the database. */
  spawnWorker(flags = [], variables = {}) {
    const urls = this.replicas.map((replica) => replica.url).join(",");
    const words = ["worker", "--server", urls, "--broker", this.nats.url("worker"), "--jobs", "1", "--format", "json", ...flags];
    const child = this.first.spawn([this.first.program, ...words], { GRADER_DATABASE: undefined, GRADER_TOKEN: this.token, ...variables });
    this.workers.push(child);
    this.t.after(() => child.kill("SIGKILL") && child.ended);
    return child;
  }

  async worker(flags, variables) {
    const child = this.spawnWorker(flags, variables);
    await eventually(() => child.out.endsWith("}\n") || assert.equal(child.exitCode, null, child.err));
    return Object.assign(child, { code: JSON.parse(child.out).name.slice(-6) });
  }

  sql(statement) {
    return this.first.sql(statement);
  }

  /** The job for a submission's verdict once it is running, with the `process` that has it. */
  async running(id, attempt = 1) {
    const query = `SELECT * FROM jobs WHERE kind = 'judge' AND subject = ${id}`;
    const job = await eventually(() => {
      const [found] = this.sql(query);
      assert.ok(found, `submission ${id} ended before attempt ${attempt} was seen`);
      return found.running && found.attempt >= attempt && found;
    });
    return { ...job, process: this.workers.find((worker) => worker.code && job.worker.startsWith(worker.code)) };
  }

  /** What every process has written. */
  get log() {
    const servers = this.replicas.map((replica) => replica.log + (replica.child?.out ?? "") + (replica.child?.err ?? ""));
    return [...servers, ...this.workers.map((worker) => worker.out + worker.err)].join("\n");
  }
}

module.exports = { Cluster, taking };
