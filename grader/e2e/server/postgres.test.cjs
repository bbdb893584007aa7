const assert = require("node:assert/strict");
const { execFile } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { promisify } = require("node:util");
const { newDatabase, query } = require("./psql.cjs");
const { Server, build, eventually, isFull, right, sleep, wrong } = require("./rig.cjs");
const { Postgres } = require("./services.cjs");

let postgres;
before(async () => (postgres = await Postgres.started()));
after(() => postgres.stop());

function runOnPostgres(program, ...words) {
  const env = { ...process.env, TEST_DATABASE: postgres.url };
  return promisify(execFile)(program, words, { env }).catch((error) => assert.fail(error.stdout + error.stderr));
}

test("the store's tests pass on PostgreSQL", async () => {
  await runOnPostgres(path.join(build, "grader/server/store_test"));
  assert.ok(query(postgres.url, "SELECT 1 FROM pg_tables WHERE tablename = 'submissions'").length > 5);
});

for (const name of ["accounts", "api", "assignments", "clients", "lti", "marking", "publishing", "routes", "sso", "teams"]) {
  test(`the tests of ${name} pass on PostgreSQL`, { skip: !isFull && "only under --full" }, async () => {
    const count = () => query(postgres.url, "SELECT 1 FROM pg_database").length;
    const earlier = count();
    await runOnPostgres(process.execPath, path.join(__dirname, `${name}.test.cjs`));
    assert.ok(count() > earlier);
  });
}

test("a course moves into PostgreSQL whole, and a backup brings it back", async (t) => {
  const server = await Server.started(t);
  const teacher = await server.user("teacher", "instructor");
  const kim = await (await server.user("kim", "student", "김하늘")).loggedIn();
  await teacher.assign("problems: [larger]\n");
  const first = await kim.judged(wrong);
  await server.restart(["--workers", "0"]);
  await kim.submit(right);
  const url = newDatabase(postgres.url);
  const copy = (...words) => server.grader([...words, "--data", server.data, "--format", "json"]);
  assert.match((await copy("migrate", "--database", url)).err, /another server is using/);
  await server.stop();

  // A server that was started too soon does no harm.
  await server.restart(["--database", url]);
  await server.stop();
  assert.match(server.log, /grader\.db is not in use; `grader migrate` moves it/);
  const { users, problems, submissions, database } = JSON.parse((await copy("migrate", "--database", url)).out);
  assert.deepEqual([users, problems, submissions, database], [2, 1, 2, url.replace(/grader:.*@/, "")]);
  for (const words of [["serve", "--port", "0"], ["user", "list"], ["backup", "--out", "stale.db"], ["migrate", "--database", url]]) {
    assert.match((await copy(...words)).err, /was moved to postgresql:/);
  }
  assert.equal((await server.grader(["backup", "--restore", "data/grader.db", "--data", "earlier"])).status, 0);
  assert.match((await server.grader(["migrate", "--data", "earlier", "--database", url])).err, /has accounts already/);

  const check = async (count) => {
    await server.restart([]);
    assert.deepEqual(await kim.read("/submissions/1"), first);
    assert.equal((await kim.outcome(2)).verdict, "AC");
    assert.equal((await kim.judged(right)).id, count + 1);
    assert.deepEqual([(await teacher.grades(1)).kim.name, (await teacher.grades(1)).kim.total], ["김하늘", "100"]);
  };
  fs.rmSync(server.data, { recursive: true });
  server.database = url;
  await check(2);
  assert.ok(!fs.existsSync(path.join(server.data, "grader.db")));
  assert.equal(JSON.parse((await copy("backup", "--out", "copy.db")).out).submissions, 3);

  // A command that forgets the database must not begin a second course in the folder.
  server.database = undefined;
  for (const words of [["serve", "--port", "0"], ["user", "add", "lee"], ["user", "list"], ["backup", "--out", "empty.db"]]) {
    assert.match((await copy(...words)).err, /the course of .* is in postgresql:.*GRADER_DATABASE/);
  }

  for (const target of [newDatabase(postgres.url), undefined]) {
    await server.stop();
    server.database = target;
    assert.equal((await copy("backup", "--restore", "copy.db")).status, 0);
    await check(3);
  }
});

test("a course that has moved is not told to move, even with no instructor", async (t) => {
  const server = await Server.started(t);
  await server.user("kim");
  await server.stop();
  const url = newDatabase(postgres.url);
  assert.equal((await server.grader(["migrate", "--data", server.data, "--database", url])).status, 0);
  const listed = await server.grader(["user", "list", "--data", server.data, "--database", url]);
  assert.deepEqual([listed.status, listed.err], [0, ""]);
});

test("restarts of the database lose no submission, and cause no judge error", async (t) => {
  const server = await Server.started(t, { database: newDatabase(postgres.url), settings: "server: {queued: 5, per_minute: 100000}" });
  const kim = await server.user("kim");
  const acknowledged = new Map();
  let isOver = false;
  const sending = (async () => {
    for (let i = 0; !isOver; ++i) {
      const [source, verdict] = i % 3 === 0 ? [wrong, "WA"] : [right, "AC"];
      const reply = await kim.send("POST", "/submissions", { problem: "larger", filename: "main.py", source: `# ${i}\n${source}` });
      if (reply.status === 202) acknowledged.set(reply.json.id, verdict);
      else await sleep(10);
    }
  })();
  for (let round = 0; round < (isFull ? 20 : 3); ++round) {
    const count = acknowledged.size;
    await eventually(() => acknowledged.size > count + 2);
    await postgres.stop(round % 2 ? "SIGINT" : "SIGQUIT");
    for (const page of ["/healthz", "/", "/api/v1/submissions"]) assert.equal((await kim.get(page)).status, 503, page);
    await postgres.start();
  }
  isOver = true;
  await sending;
  await server.settled();
  for (const [id, verdict] of acknowledged) assert.equal((await kim.read(`/submissions/${id}`)).verdict, verdict);
  assert.deepEqual(server.sql("SELECT id FROM submissions s WHERE (SELECT COUNT(*) FROM judgings WHERE submission_id = s.id) <> 1"), []);
  assert.equal((await kim.get("/healthz")).status, 200);

  // Even an idle server takes its hold on the database again.
  await postgres.stop();
  await postgres.start();
  await eventually(() => server.sql("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'").length > 0);
  assert.match((await server.grader(["serve", "--data", "other", "--port", "0"])).err, /another server is using/);
});

test("a database that will not do is refused, and its password is never shown", async (t) => {
  const url = newDatabase(postgres.url);
  const server = await Server.started(t, { flags: ["--database", url], opens: false });
  assert.ok(!fs.readFileSync(`/proc/${server.child.pid}/cmdline`, "utf8").includes(Postgres.password));
  const foreign = newDatabase(postgres.url);
  query(foreign, "CREATE TABLE recipes (name TEXT)");
  const withPassword = (text) => url.replace(Postgres.password, text);
  for (const [given, cause] of [
    [url, /another server is using postgresql:\/\/127/],
    [foreign, /not a grader's database/],
    [newDatabase(postgres.url, "ENCODING 'SQL_ASCII' LOCALE_PROVIDER libc TEMPLATE template0"), /has the encoding SQL_ASCII/],
    [`${url}x`, /does not exist/],
    [withPassword("not-the-password"), /password authentication failed/],
    [withPassword("the-password%zz"), /takes a URL such as/],
    [withPassword("the-password/1"), /takes a URL such as/],
    [withPassword("a@the-password"), /takes a URL such as/],
    [url.replace(/@[^/]*/, ""), /takes a URL such as/],
    [url.replace("postgresql", "mysql"), /takes a URL such as/],
  ]) {
    const { status, out, err } = await server.grader(["serve", "--data", "other", "--port", "0", "--verbose", "--database", given]);
    assert.ok(status >= 2);
    assert.match(err, cause);
    assert.doesNotMatch(out + err, /the-password/);
  }
  for (const words of [[url], ["migrate", url], ["migrate", "--data", url, "--database", url]]) {
    const { status, err } = await server.grader(words);
    assert.deepEqual([status, err.includes("the-password")], [2, false]);
  }
  assert.deepEqual(query(foreign, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"), [{ tablename: "recipes" }]);
});
