// Runs the real, installed server as an ordinary user, on loopback, in folders of the test's own.

const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { Client } = require("./client.cjs");
const { newDatabase, query } = require("./psql.cjs");

const source = path.resolve(__dirname, "../../..");
const build = process.env.GRADER_BUILD_DIR ?? path.join(source, "build/test");
const nobody = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
const isFull = Boolean(process.env.GRADER_FULL);

const top = fs.mkdtempSync(path.join(os.tmpdir(), "test-of-grader-"));
fs.chmodSync(top, 0o755);
execFileSync("cmake", ["--install", build, "--prefix", path.join(top, "installed")]);
const running = new Set();
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
  fs.rmSync(top, { recursive: true, force: true, maxRetries: 5 });
});

function ownFolder(name) {
  const folder = fs.mkdtempSync(path.join(top, `${name}-`));
  if (nobody.uid) fs.chownSync(folder, nobody.uid, nobody.gid);
  return folder;
}
const cache = ownFolder("cache");

const sleep = (ms) => new Promise((resume) => setTimeout(resume, ms));

/** What `probe` returns once that is truthy. The deadline only turns a hang into a failure. */
async function eventually(probe) {
  for (const end = Date.now() + 600_000; Date.now() < end; await sleep(30)) {
    const value = await probe();
    if (value) return value;
  }
  assert.fail(`never came true: ${probe}`);
}

/** The hidden test of `larger`. No student may ever see its first number. */
const secret = "987654321";
const right = "print(max(map(int, input().split())))\n";
const wrong = "print(input().split()[1])\n";
/** One small change mends it. */
const slip = "a, b = map(int, input().split())\nif a == b:\n    b = a\nprint(b)\n";

/** The files of a problem that asks for the larger of two numbers, by their paths in its folder. */
function largerFiles(title = "The larger") {
  return {
    "problem.yaml":
      `title: ${title}\nreference: reference.py\ninput:\n  - line: {a: 1..1e9, b: 1..1e9}\n` +
      `tests:\n  - {name: falling, input: "${secret} 1\\n"}\n  - {name: level, input: "1000000000 1000000000\\n"}\n`,
    "reference.py": `# the reference's own words\n${right}`,
    "statement.en.md": "Print the larger.\n",
    "samples/1.in": "1 2\n",
    "samples/1.ans": "2\n",
  };
}

class Server {
  /**
   * A problem set with `larger` in it. `t` stops the server when its test ends. `database` is a
   * URL; with TEST_DATABASE, each server gets a database beside that one. With `opens`, the first
   * start shows students its problems, and lasts until they are verified.
   */
  constructor(t, { settings = "", flags = [], problems = ["larger"], opens = true, database = newDatabase(process.env.TEST_DATABASE) } = {}) {
    this.database = database;
    this.folder = ownFolder("course");
    this.data = path.join(this.folder, "data");
    this.flags = flags;
    this.opens = opens;
    this.port = 0;
    this.log = "";
    this.program = path.join(top, "installed/bin/grader");
    this.write("config.yaml", `limits: {explanation: 5s}\n${settings}\n`);
    for (const id of problems) this.addProblem(id);
    t.after(() => this.stop());
  }

  static async started(t, options) {
    return new Server(t, options).start();
  }

  /** Another server of the same course, yet to be started. */
  twin(t) {
    const other = Object.assign(Object.create(Server.prototype), this, { port: 0, child: null });
    t.after(() => other.stop());
    return other;
  }

  write(name, content) {
    const file = path.join(this.folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
    return file;
  }

  addProblem(id, files = largerFiles(id === "larger" ? undefined : `Title of ${id}`)) {
    for (const [name, content] of Object.entries(files)) this.write(`problems/${id}/${name}`, content);
  }

  /** Starts any command. The result's `ended` gives its status and output. */
  spawn(command, variables = {}, user = nobody) {
    const env = {
      PATH: process.env.PATH,
      LANG: "C.UTF-8",
      HOME: this.folder,
      XDG_CACHE_HOME: user === nobody ? cache : path.join(this.folder, "cache"),
      GRADER_BACKGROUND: "off",
      GRADER_DATABASE: this.database,
      ...variables,
    };
    const child = spawn(command[0], command.slice(1), { cwd: this.folder, env, stdio: ["ignore", "pipe", "pipe"], ...user });
    Object.assign(child, { out: "", err: "" });
    child.stdout.setEncoding("utf8").on("data", (text) => (child.out += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (child.err += text));
    running.add(child);
    child.ended = new Promise((resume) => child.on("close", resume)).then((status) => {
      running.delete(child);
      assert.doesNotMatch(child.err, /Sanitizer|: runtime error: /);
      return { status, out: child.out, err: child.err };
    });
    return child;
  }

  grader(words, variables) {
    return this.spawn([this.program, ...words], variables).ended;
  }

  /** On the same port as before, if it has run. `wrapper` and `user` are for starting it otherwise. */
  async start(wrapper = [], user = nobody) {
    const words = ["serve", "--data", this.data, "--port", `${this.port}`, "--workers", "2", ...(this.opens ? ["--open"] : [])];
    const child = this.spawn([...wrapper, this.program, ...words, "--format", "json", ...this.flags], {}, user);
    this.child = child;
    await eventually(() => child.out.endsWith("}\n") || !running.has(child));
    assert.ok(running.has(child), child.err);
    ({ port: this.port, setup: this.setup } = JSON.parse(child.out));
    this.url = `http://127.0.0.1:${this.port}`;
    // Root's server may keep its data where only it can look.
    if (this.opens && user === nobody) await eventually(() => this.sql("SELECT 1 FROM publications WHERE state = 'waiting'").length === 0);
    this.opens = false;
    return this;
  }

  async stop(signal = "SIGTERM") {
    const child = this.child;
    if (!child) return;
    this.child = null;
    child.kill(signal);
    const { status, err } = await child.ended;
    this.log += err;
    if (signal === "SIGTERM") assert.equal(status, 0, err);
  }

  async restart(flags = this.flags) {
    await this.stop();
    this.flags = flags;
    return this.start();
  }

  nobody() {
    return new Client(this);
  }

  /** A client with a new account's token. */
  async user(login, role = "student", name = login) {
    const words = ["user", "add", login, "--role", role, "--name", name, "--data", this.data];
    const { status, out, err } = await this.grader([...words, "--format", "json"]);
    assert.equal(status, 0, err);
    const { password, token } = JSON.parse(out);
    return Object.assign(new Client(this), { login, password, token });
  }

  /** Rows from the database itself. */
  sql(statement, file = path.join(this.data, "grader.db")) {
    if (this.database) return query(this.database, statement);
    const text = execFileSync("sqlite3", ["-json", "-cmd", ".timeout 20000", file, statement], {
      ...nobody,
      env: { PATH: process.env.PATH, HOME: this.folder },
      maxBuffer: 1 << 28,
    }).toString();
    return text ? JSON.parse(text) : [];
  }

  /** The bytes of a zip of those files. */
  zip(files) {
    const folder = fs.mkdtempSync(path.join(top, "zip-"));
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      if (name.endsWith("/")) fs.mkdirSync(path.join(folder, name));
      else fs.writeFileSync(path.join(folder, name), content);
    }
    execFileSync("cmake", ["-E", "tar", "cf", `${folder}.zip`, "--format=zip", ...fs.readdirSync(folder)], { cwd: folder });
    return fs.readFileSync(`${folder}.zip`);
  }

  async metric(name) {
    const line = (await this.nobody().get("/metrics")).text.split("\n").find((one) => one.startsWith(`${name} `));
    return Number(line.split(" ")[1]);
  }

  /** Until there is no job, and nothing waits for `verify`. */
  settled() {
    const count = "SELECT (SELECT COUNT(*) FROM jobs) + (SELECT COUNT(*) FROM publications WHERE state = 'waiting') AS n";
    return eventually(() => this.sql(count)[0].n === 0);
  }
}

/** A time that many minutes from now, as an assignment file takes it. */
function inMinutes(minutes) {
  return new Date(Date.now() + minutes * 60_000).toISOString().replace(/\.\d+/, "");
}

module.exports = { Server, build, eventually, inMinutes, isFull, largerFiles, nobody, ownFolder, right, secret, sleep, slip, source, wrong };
