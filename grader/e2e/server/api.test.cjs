const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const SwaggerParser = require("@apidevtools/swagger-parser");
const { checkReply, description, exercised } = require("./contract.cjs");
const { Server, eventually, right, wrong } = require("./rig.cjs");

test("the OpenAPI file is valid, and describes each route of the API", async (t) => {
  const server = await Server.started(t);
  const teacher = await server.user("teacher", "instructor");
  const kim = await server.user("kim");
  await SwaggerParser.validate(structuredClone(description), { resolve: { external: false } });
  assert.deepEqual(await server.nobody().read("/openapi.json"), description);
  const { routes } = JSON.parse((await server.grader(["serve", "--routes", "--format", "json"])).out);
  const operations = Object.entries(description.paths).flatMap(([where, methods]) =>
    Object.entries(methods).map(([method, { operationId }]) => [`${method.toUpperCase()} ${where}`, operationId]),
  );
  assert.deepEqual(
    operations.map(([route]) => route).sort(),
    routes.filter((route) => route.path.startsWith("/api/")).map((route) => `${route.method} ${route.path}`).sort(),
  );

  await teacher.assign("title: Week 1\nproblems: [larger]\nscoreboard: points\n");
  const events = await kim.events("?changes");
  const state = await kim.judged(wrong);
  assert.equal(state.result.verdict, "WA");
  assert.equal(state.result.counterexample.input, "2 1\n");
  assert.equal((await kim.judged("print(1 // 0)\n")).result.crash.line, 1);
  await eventually(() => ["submission", "progress", "change"].every((name) => events.some(({ event }) => event === name)));
  events.close();
  assert.deepEqual((await kim.read("/submissions/1/source")).files, [{ filename: "main.py", source: wrong }]);
  const page = await kim.read("/submissions?limit=1");
  assert.deepEqual([page.submissions[0].id, (await kim.read(`/submissions?before=${page.next_before}`)).submissions[0].id], [2, 1]);

  const { id } = (await kim.send("POST", "/runs", { problem: "larger", language: "python", source: right, input: "3 9" })).json;
  assert.equal((await eventually(async () => (await kim.read(`/runs/${id}`)).result)).output, "9\n");
  await kim.send("PUT", "/problems/larger/drafts", { language: "py", source: "# 초안", edited: 2000 });
  const delayed = { language: "py", source: "# typed earlier, and delayed", edited: 1000 };
  assert.equal((await kim.send("PUT", "/problems/larger/drafts", delayed)).status, 409);
  assert.deepEqual((await kim.read("/problems/larger/drafts")).drafts, [{ language: "python", source: "# 초안", edited: 2000 }]);
  const problem = await kim.read("/problems/larger");
  assert.deepEqual([problem.samples, problem.version], [[{ input: "1 2\n", answer: "2\n" }], state.problem_version]);
  assert.equal((await kim.read("/problems")).problems[0].score, 0);
  assert.equal((await kim.read("/assignments")).assignments[0].problems[0].attempts, 2);
  assert.equal((await kim.read("/assignments/1/standings")).rows[0].user, "kim");
  assert.equal((await kim.read("/me")).role, "student");
  await teacher.assign("title: Week 1\nproblems: [larger]\nrubric: [{name: style, points: 10}]\n", 1);
  await teacher.send("PUT", "/marking/1/students/kim", { rubric: "style", score: 8 });
  await teacher.send("POST", "/marking/1/students/kim/comments", { text: "Zero?", rubric: "style", deduction: 1, submission: 2, filename: "main.py", line: 1 });
  await teacher.send("PUT", "/assignments/1/release", { released: true });
  assert.deepEqual([(await teacher.read("/marking/1")).students[0].total, (await kim.read("/assignments/1/marks")).marks.total], [7, 7]);
  await kim.get("/api/v1/events");
  assert.deepEqual(Array.from(exercised).sort(), operations.map(([, name]) => name).sort());

  const me = await kim.get("/api/v1/me");
  assert.throws(() => checkReply("GET", "/api/v1/me", { ...me, json: { ...me.json, more: 1 } }), /additional/);
});

test("a bad submission is refused with its cause, and is not stored", async (t) => {
  const server = await Server.started(t);
  const kim = await server.user("kim");
  const good = { problem: "larger", filename: "main.py", source: right };
  const two = (first, second) => ({ source: undefined, files: [first, second].map((filename) => ({ filename, source: right })) });
  for (const [change, status, words] of [
    [{ problem: "lager" }, 404, /no problem 'lager'/],
    [{ problem: "../problems/larger" }, 404, /no problem/],
    // Putting these marks in order, all at once, would take hours.
    [{ problem: `a${"\u0301".repeat(900_000)}${"\u0316".repeat(900_000)}` }, 404, /no problem/],
    [{ problem: 5 }, 400, /'problem'.*string/],
    [{ source: undefined }, 400, /'source'/],
    [{ source: " \n" }, 400, /no code/],
    [{ source: "\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0\x03\0>\0\x01" }, 400, /binary/],
    [{ filename: "main.txt" }, 400, /cannot tell the language/],
    [{ filename: "a\nb.py" }, 400, /file's name/],
    [{ filename: `${"a".repeat(300)}.py` }, 400, /file's name/],
    [{ language: "cobol" }, 400, /unknown language/],
    [{ assignment: 7 }, 404, /no such assignment/],
    [two("main.py", "../other.py"), 400, /file's name/],
    [two("main.py", "main.py/other.py"), 400, /twice/],
    [two("main.py", "other.c"), 400, /not a Python source/],
    [{ source: "#".repeat((1 << 20) + 1) }, 413, /1 MiB/],
    [{ source: "#".repeat(20 << 20) }, 413, /too large/],
  ]) {
    const reply = await kim.send("POST", "/submissions", { ...good, ...change });
    assert.equal(reply.status, status, reply.text);
    assert.match(reply.json.error, words);
  }
  for (const body of ["", "{", "[]", "[".repeat(1 << 20), '{"a":1e999}', Buffer.from([0x22, 0xff, 0x22])]) {
    assert.equal((await kim.request("POST", "/api/v1/submissions", body)).status, 400);
  }
  kim.headers["Accept-Language"] = "fr, ko-KR;q=0.8, en;q=0.5";
  assert.match((await kim.get("/api/v1/submissions/1")).json.error, /없는 제출/);
  assert.equal((await kim.request("DELETE", "/api/v1/submissions")).headers.allow, "POST, GET");

  for (const more of [{ filename: "C:\\Users\\김\\-풀이 (1).PY" }, { filename: "../../x.py" }, { filename: "answer.txt", language: "python" }]) {
    assert.equal((await kim.judged(`\ufeff# 한글\r\n${right.replace("\n", "\r\n")}`, more)).verdict, "AC");
  }
  const files = [{ filename: "main.py", source: "import lib.work\n" }, { filename: "lib/work.py", source: right }];
  assert.equal((await kim.judged(undefined, { files })).verdict, "AC");
  const saved = Buffer.concat([Buffer.from([0x23, 0xc7, 0xd1, 0xb1, 0xdb, 0x0d, 0x0a]), Buffer.from(right)]);
  const place = await kim.act("/problems/larger", { language: "cpp20", encoding: "cp949", file: { name: "main.py", content: saved } });
  assert.equal((await kim.read(`${place}/source`)).files[0].source, `#한글\n${right}`);
});

test("the queue is limited and fair, and explanations wait for verdicts", async (t) => {
  const server = await Server.started(t, { flags: ["--workers", "0"] });
  const [kim, lee] = [await server.user("kim"), await server.user("lee")];
  for (let i = 0; i < 30; ++i) await kim.submit(i === 0 ? wrong : right);
  const refused = await kim.send("POST", "/submissions", { problem: "larger", filename: "main.py", source: right });
  assert.equal(refused.status, 429);
  const late = await lee.submit(right);
  assert.equal((await lee.read(`/submissions/${late}`)).ahead, 2);
  await server.restart(["--workers", "1"]);
  await eventually(async () => (await kim.read("/submissions/1")).result?.counterexample);
  const order = server.sql("SELECT submission_id FROM judgings ORDER BY id").map((row) => row.submission_id);
  assert.deepEqual([order.length, order.slice(0, 4)], [31, [1, 2, late, 3]]);
});

test("a student may send only so much in a minute", async (t) => {
  const server = await Server.started(t, { settings: "server: {per_minute: 2}" });
  const [kim, lee] = [await server.user("kim"), await server.user("lee")];
  await kim.submit(right);
  await kim.submit(right);
  const reply = await kim.send("POST", "/runs", { problem: "larger", filename: "main.py", source: right });
  assert.equal(reply.status, 429);
  assert.ok(Number(reply.headers["retry-after"]) <= 30);
  await lee.submit(right);
});

test("grader submit", async (t) => {
  const server = await Server.started(t);
  const kim = await server.user("kim");
  await (await server.user("teacher", "instructor")).assign("title: Week 1\nproblems: [larger]\ndeadline: 2099-01-01 12:00 UTC\n");
  const submit = (words, token = kim.token) => server.grader(["submit", "--server", `${server.url}/`, ...words], { GRADER_TOKEN: token, TZ: "Asia/Seoul" });
  const check = async (words, status, pattern, token) => {
    const reply = await submit(words, token);
    assert.equal(reply.status, status, reply.out + reply.err);
    assert.match(reply.out + reply.err, pattern);
    return reply;
  };
  server.write("wrong.py", `print("\\x1b[2J" * (input() != "1 2") + "2")\n`);
  server.write("right.py", Buffer.from(`\ufeff# "\\ 한글\r\n${"#".repeat(300_000)}\r\n${right}`, "utf16le"));
  const { out } = await check(["larger", "wrong.py"], 1, /Wrong answer[^]*Smallest failing input[^]*Week 1 · 0 \/ 100 · due 2099-01-01 21:00 KST/);
  assert.ok(!out.includes("\x1b"));
  assert.equal(fs.readFileSync(path.join(server.folder, "counterexample.in"), "utf8"), "1 1\n");
  await check(["larger", "right.py", "--input", "counterexample.in"], 0, /^1\nFinished/);
  await check(["larger", "right.py", "--locale", "ko"], 0, /맞았습니다/);
  const json = JSON.parse((await submit(["larger", "right.py", "--format", "json"])).out);
  assert.deepEqual([json.id, json.verdict, json.tests.length, json.result.verdict], [3, "AC", 3, "AC"]);
  await check([], 0, /Week 1 · 100 \/ 100[^]*The larger[^]*larger +AC[^]*larger +WA/);
  await check(["larger", "right.py", "--no-wait"], 0, /Submission 4 is stored/);
  await check(["lager", "right.py"], 2, /no problem 'lager'/);
  await check(["larger", "right.py"], 2, /token is not valid/, "guess");
  await check(["larger", "right.py"], 2, /set GRADER_TOKEN/, "");
  await server.stop();
  await check(["larger", "right.py"], 3, /cannot reach/);
});
