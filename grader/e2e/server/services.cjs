// Real services for a test, on loopback, as an ordinary user, in folders of the test's own.

const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const fs = require("node:fs");
const net = require("node:net");
const path = require("node:path");
const { programOf, query } = require("./psql.cjs");
const { eventually, nobody, ownFolder } = require("./rig.cjs");

/** One below those that the kernel gives out, so that it is still free after a restart. */
async function freePort() {
  for (;;) {
    const port = 20000 + Math.floor(Math.random() * 10000);
    const probe = net.createServer();
    const isFree = await new Promise((resume) => probe.on("error", () => resume(false)).listen(port, "127.0.0.1", () => resume(true)));
    if (isFree) return new Promise((resume) => probe.close(() => resume(port)));
  }
}

class Postgres {
  static password = "the-password-of-the-database";

  /** Its `url` is that of a user with no special rights, but for making databases. */
  static async started() {
    const own = Object.assign(new Postgres(), { folder: ownFolder("postgres"), port: await freePort() });
    const options = { cwd: own.folder, env: { PATH: process.env.PATH }, ...nobody };
    const flags = ["--username=admin", "--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en"];
    execFileSync(programOf("initdb"), ["--no-sync", "--auth-local=trust", "--auth-host=scram-sha-256", ...flags, "data"], options);
    const settings = `listen_addresses = '127.0.0.1'\nport = ${own.port}\nunix_socket_directories = '${own.folder}'\n`;
    fs.appendFileSync(path.join(own.folder, "data/postgresql.conf"), `${settings}fsync = off\nlc_messages = 'C'\n`);
    process.prependListener("exit", () => own.child?.kill("SIGQUIT"));
    await own.start();
    const admin = `host=${own.folder} port=${own.port} user=admin dbname=postgres`;
    query(admin, `CREATE ROLE grader LOGIN CREATEDB PASSWORD '${Postgres.password}'`);
    query(admin, "CREATE DATABASE first OWNER grader");
    own.url = `postgresql://grader:${Postgres.password}@127.0.0.1:${own.port}/first`;
    return own;
  }

  async start() {
    const options = { cwd: this.folder, env: { PATH: process.env.PATH }, stdio: ["ignore", "ignore", "pipe"], ...nobody };
    const child = spawn(programOf("postgres"), ["-D", "data"], options);
    let log = "";
    child.stderr.on("data", (text) => (log += text));
    Object.assign(this, { child, ended: new Promise((resume) => child.on("close", resume)) });
    await eventually(() => log.includes("ready to accept connections") || child.exitCode !== null);
    assert.equal(child.exitCode, null, log);
  }

  /** SIGINT is an orderly end. After SIGQUIT it must recover as from a crash. */
  async stop(signal = "SIGINT") {
    this.child.kill(signal);
    await this.ended;
  }
}

module.exports = { Postgres };
