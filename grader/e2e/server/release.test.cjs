// A backup that release 0.1.0 made, with the replies that its server gave. See ../release_test.cpp.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const test = require("node:test");
const { Server, source } = require("./rig.cjs");

const fixture = (name) => fs.readFileSync(path.join(source, "grader/judging/judge/fixtures", name));

function unpack(server) {
  const archive = path.join(source, "grader/e2e/fixtures/release-0.1.0.tar.gz");
  execFileSync("tar", ["-xzf", archive, "-C", server.folder, "backup.db", "server.json"]);
}

async function restore(server) {
  const restored = await server.grader(["backup", "--data", server.data, "--restore", "backup.db"]);
  assert.equal(restored.status, 0, restored.err);
  await server.start();
}

test("the first release's backup opens whole", async (t) => {
  const server = new Server(t, { problems: [] });
  unpack(server);
  const then = JSON.parse(fs.readFileSync(path.join(server.folder, "server.json"), "utf8"));
  await restore(server);
  const [teacher, student] = ["teacher", "s1"].map((login) => Object.assign(server.nobody(), { login }, then.accounts[login]));

  assert.equal(then.submissions.length, 4);
  for (const submission of then.submissions) assert.deepEqual(await teacher.read(`/submissions/${submission.id}`), submission);
  assert.deepEqual(await teacher.grades(1), then.grades);
  const names = (await student.read("/submissions/1")).result.tests.map(({ name }) => name);
  assert.deepEqual(names, ["sample/1", "#2", "#3", "#4", "#5"]);

  // This problem is stored in CP949, which that release took without being told.
  assert.match((await (await student.loggedIn()).get("/problems/greeting")).text, /이름을 읽고 인사합니다/);
  assert.equal((await student.judged('print("안녕,", input())\n', { problem: "greeting" })).verdict, "AC");
});

test("each of its results migrates, with every field", async (t) => {
  const server = new Server(t, { problems: [] });
  unpack(server);
  // No field of this result has its default.
  const change = `UPDATE results SET result = x'${fixture("result-3.bin").toString("hex")}' WHERE judging_id = 1`;
  execFileSync("sqlite3", [path.join(server.folder, "backup.db"), change]);
  await restore(server);

  const text = server.database ? "convert_from(result, 'UTF8')" : "CAST(result AS TEXT)";
  const results = server.sql(`SELECT ${text} AS text FROM results ORDER BY judging_id`).map((row) => row.text);
  assert.equal(results.length, 4);
  for (const result of results) assert.match(result, /^grader result 4\n[0-9a-f]{64}\{/);
  const record = JSON.parse(results[0].slice(results[0].indexOf("{")));
  // Fields that the first release lacked have their defaults.
  const expected = { ...JSON.parse(fixture("result-4.json")), coverage: null, warnings: [], diagnosis: null };
  expected.explanation.counterexample.inferred = false;
  for (const row of expected.tests) Object.assign(row, { worth: null, hidden: false, file: "", line: 0, only_spacing: false });
  assert.deepEqual(record, expected);
});
