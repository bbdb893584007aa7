// Real services for a test, on loopback, as an ordinary user, in folders of the test's own.

const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const fs = require("node:fs");
const net = require("node:net");
const path = require("node:path");
const { programOf, query } = require("./psql.cjs");
const { eventually, nobody, ownFolder, source } = require("./rig.cjs");

/** One below those that the kernel gives out, so that it is still free after a restart. */
async function freePort() {
  for (;;) {
    const port = 20000 + Math.floor(Math.random() * 10000);
    const probe = net.createServer();
    const isFree = await new Promise((resume) => probe.on("error", () => resume(false)).listen(port, "127.0.0.1", () => resume(true)));
    if (isFree) return new Promise((resume) => probe.close(() => resume(port)));
  }
}

/** A test's ordinary user may not reach the folder that a program was unpacked in. */
function copyProgram(name, folder) {
  const copy = path.join(folder, name);
  fs.copyFileSync(execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim(), copy);
  return copy;
}

class Service {
  async launch([program, ...words], env, readyWords) {
    const child = spawn(program, words, { cwd: this.folder, env, stdio: ["ignore", "ignore", "pipe"], ...nobody });
    let log = "";
    child.stderr.on("data", (text) => (log += text));
    Object.assign(this, { child, ended: new Promise((resume) => child.on("close", resume)) });
    await eventually(() => log.includes(readyWords) || child.exitCode !== null);
    assert.equal(child.exitCode, null, log);
  }

  /** SIGINT is an orderly end. */
  async stop(signal = "SIGINT") {
    this.child.kill(signal);
    await this.ended;
  }
}

class Postgres extends Service {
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

  /** After SIGQUIT it must recover as from a crash. */
  start() {
    return this.launch([programOf("postgres"), "-D", "data"], { PATH: process.env.PATH }, "ready to accept connections");
  }
}

/** With the settings and the two users of integrations/nats.conf. */
class Nats extends Service {
  static password = "the-password-of-the-broker";

  static async started(more = "") {
    const own = Object.assign(new Nats(), { folder: ownFolder("nats"), port: await freePort() });
    const example = fs.readFileSync(path.join(source, "integrations/nats.conf"), "utf8");
    const settings = example.replace("0.0.0.0:4222", `127.0.0.1:${own.port}`).replace("/var/lib/nats", "store");
    fs.writeFileSync(path.join(own.folder, "nats.conf"), `${settings}\n${more}`);
    copyProgram("nats-server", own.folder);
    process.prependListener("exit", () => own.child?.kill("SIGKILL"));
    await own.start();
    return own;
  }

  url(user) {
    return `nats://${user}:${Nats.password}@127.0.0.1:${this.port}`;
  }

  start() {
    const env = { SERVER_PASSWORD: Nats.password, WORKER_PASSWORD: Nats.password };
    return this.launch(["./nats-server", "--config", "nats.conf"], env, "Server is ready");
  }

  wipe() {
    fs.rmSync(path.join(this.folder, "store"), { recursive: true });
  }
}

module.exports = { Nats, Postgres, copyProgram, freePort };
