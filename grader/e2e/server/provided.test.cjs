// Provided code and unit tests, through the API and the forms.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { alertIn } = require("./client.cjs");
const { Cluster } = require("./cluster.cjs");
const { asFiles, hiddenWord, popTest, pytestFiles, rawZip, stacks, sum, sumFiles, testWritingFiles, unzipped } = require("./provided.cjs");
const { Server, eventually, isFull, largerFiles, right, source } = require("./rig.cjs");
const { Nats, Postgres } = require("./services.cjs");

async function course(t, problems, shared = {}) {
  const server = new Server(t, { problems: [], settings: "server: {per_minute: 1000}" });
  for (const [id, files] of Object.entries(problems)) server.addProblem(id, files);
  for (const [name, content] of Object.entries(shared)) server.write(name, content);
  await server.start();
  assert.deepEqual(server.sql("SELECT * FROM publications WHERE state <> 'published'"), []);
  return { server, teacher: await server.user("teacher", "instructor"), kim: await server.user("kim") };
}

async function run(client, request) {
  const reply = await client.send("POST", "/runs", request);
  assert.equal(reply.status, 202, reply.text);
  return eventually(async () => (await client.read(`/runs/${reply.json.id}`)).result);
}

const rowsOf = ({ tests }) => tests.map(({ name, verdict, score, visibility }) => `${name} ${verdict} ${score} ${visibility}`);

/** No page, reply or download that this student can get holds any of the words. */
async function assertKeptFrom(client, problem, words) {
  const { routes } = JSON.parse((await client.server.grader(["serve", "--routes", "--format", "json"])).out);
  const { submissions } = await client.read("/submissions");
  const values = { problem: [problem], id: submissions.map(({ id }) => id), path: ["test_more.py", "test_open.py", "stack.py", "reference/stack.py", `faulty/${hiddenWord}.py`] };
  const filled = (route) => {
    const name = route.match(/{(\w+)}/)?.[1];
    return name ? (values[name] ?? [1]).flatMap((value) => filled(route.replace(`{${name}}`, value))) : [route];
  };
  const targets = routes.filter(({ method }) => method === "GET").flatMap((route) => filled(route.path));
  for (const target of [...targets, ...filled("/api/v1/submissions/{id}?text=plain")]) {
    const reply = await client.get(target);
    assert.ok(reply.status < 500, target);
    const text = reply.headers["content-type"] === "application/zip" ? JSON.stringify(unzipped(reply.bytes)) : reply.text;
    // A page repeats its own address.
    for (const word of words) assert.ok(target.includes(word) || !text.includes(word), `${target} shows ${word}`);
  }
}

test("unit tests give rows and points, and the hidden ones stay hidden", async (t) => {
  const { server, teacher, kim } = await course(t, { stack: pytestFiles });
  await teacher.act("/manage/problems/stack", { open: "on", feedback: "everything" });
  const told = await kim.judged(stacks.oldest, { problem: "stack" });
  assert.deepEqual(rowsOf(told.result), ["test_one_item AC 3 visible", `test_${hiddenWord} WA 0 hidden`]);
  assert.deepEqual([told.score, told.max_score, told.filename, told.result.explanation], [3, 8, "stack.py", undefined]);
  const request = { problem: "stack", filename: "stack.py", source: stacks.crashing };
  const tried = await run(kim, request);
  assert.deepEqual([tried.tests.length, tried.tests[0].file, tried.tests[0].line], [1, "stack.py", 9]);
  assert.match(tried.tests[0].message, /IndexError/);

  await teacher.act("/manage/problems/stack", { open: "on" });
  const assignment = await teacher.assign("problems: [stack]\nhints: fix\n");
  const prying = `import glob\nraise Exception([open(name).read() for name in glob.glob("../**/test_m*.py", recursive=True) + glob.glob("/program/test_m*.py")])\n`;
  assert.equal((await kim.judged(prying, { problem: "stack" })).score, 0);
  const partly = await kim.judged(stacks.oldest, { problem: "stack" });
  assert.deepEqual(rowsOf(partly.result), ["test_one_item AC 3 visible", "#2 WA 0 hidden"]);
  assert.deepEqual(rowsOf((await kim.read("/submissions/1")).result), rowsOf(partly.result));
  assert.doesNotMatch((await kim.get(`/submissions/${partly.id}`)).text, /Look for hints/);
  assert.equal((await teacher.grades(assignment)).kim.total, "3");
  const problem = await kim.read("/problems/stack");
  assert.deepEqual([problem.kind, problem.submit, problem.provided], ["unit-tests", ["stack.py"], ["test_open.py"]]);
  assert.deepEqual(problem.starter, [{ filename: "stack.py", source: pytestFiles["starter/stack.py"] }]);
  assert.deepEqual(Object.keys(unzipped((await kim.get("/problems/stack/files.zip")).bytes)), ["stack/stack.py", "stack/test_open.py"]);
  assert.match((await kim.send("POST", "/runs", { ...request, input: "1" })).json.error, /has no input/);
  await assertKeptFrom(kim, "stack", [hiddenWord]);

  assert.equal((await run(teacher, request)).tests[1].name, `test_${hiddenWord}`);
  assert.equal(Object.entries(unzipped((await teacher.get("/manage/problems/stack/files.zip")).bytes)).filter(([, text]) => text.includes(hiddenWord)).length, 2);

  await teacher.assign("problems: [stack]\nfeedback: verdict\n", assignment);
  assert.equal((await kim.send("POST", "/runs", request)).status, 403);
  server.sql("DELETE FROM runs");
  await assertKeptFrom(kim, "stack", [hiddenWord, "test_one_item"]);
});

test("a file with one hidden test can be run, and cannot be read", { skip: !isFull }, async (t) => {
  const { "test_more.py": more, ...files } = pytestFiles;
  files["test_open.py"] += more;
  files["problem.yaml"] = `reference: reference\nunit_tests: {framework: pytest, files: [test_open.py], hidden: [test_${hiddenWord}]}\n`;
  const { kim } = await course(t, { stack: files });
  const request = { problem: "stack", filename: "stack.py", source: stacks.oldest };
  assert.deepEqual(rowsOf(await run(kim, request)), ["test_one_item AC 50 visible"]);
  assert.equal((await kim.judged(undefined, request)).score, 50);
  await assertKeptFrom(kim, "stack", [hiddenWord]);
});

test("a new hidden test makes a new version, which a rejudge applies", { skip: !isFull }, async (t) => {
  const { server, teacher, kim } = await course(t, { stack: pytestFiles });
  const before = await kim.judged(stacks.oldest, { problem: "stack" });
  server.addProblem("stack", { "test_more.py": popTest("any", [1]) });
  await teacher.act("/manage/reload");
  await server.settled();
  const rejudge = await teacher.act("/manage/rejudges");
  await server.settled();
  await teacher.act(`${rejudge}/apply`);
  const after = await kim.read("/submissions/1");
  assert.deepEqual([before.score, after.score, after.problem_version === before.problem_version], [3, 8, false]);
});

test("a student's tests are marked, and the versions stay hidden", { skip: !isFull }, async (t) => {
  const { server, teacher, kim } = await course(t, { larger: largerFiles() });
  await teacher.act("/manage/upload", { package: { name: "testing.zip", content: server.zip(testWritingFiles) }, open: "on" });
  await server.settled();
  const scoreOf = async (tests) => (await kim.judged(tests, { problem: "testing", filename: "test_stack.py" })).score;
  const prying = "import inspect, stack\ndef test_read():\n    assert 0, inspect.getsource(stack)\n";
  assert.deepEqual([await scoreOf(popTest("two", [1, 2])), await scoreOf(popTest("one", [1])), await scoreOf(prying)], [100, 0, 0]);
  assert.equal((await kim.send("POST", "/runs", { problem: "testing", filename: "test_stack.py", source: prying })).status, 403);
  await assertKeptFrom(kim, "testing", [hiddenWord]);
});

test("several files are handed in for a provided driver", async (t) => {
  // Its reference is a folder of the set's.
  const { "reference/sum.c": code, "reference/sum.h": header, ...own } = sumFiles("[sum.c, sum.h, notes.bin]");
  own["problem.yaml"] = own["problem.yaml"].replace("reference: reference", "reference: adding");
  const shared = { "reference/adding/sum.c": code, "reference/adding/sum.h": header, "reference/adding/notes.bin": "" };
  const { server, teacher, kim } = await course(t, { sum: own }, shared);
  const assignment = await teacher.assign("problems: [sum]\n");
  const notes = Buffer.from([0, 0xff, 13, 10]);
  const whole = { ...sum, "notes.bin": notes };
  const inJson = { ...sum, "notes.bin": { base64: notes.toString("base64") } };
  const stored = Object.entries(inJson).map(([filename, text]) => ({ filename, source: text }));
  const sourceAt = async (place) => (await kim.read(`${place}/source`)).files;

  await t.test("by the API", async () => {
    for (const [files, status, words] of [
      [{ "sum.c": sum["sum.c"], "main.c": "" }, 400, /^sum.h, notes.bin were not handed in/],
      [{ ...inJson, "sum.c": undefined, "a/sum.c": "1", "b/sum.c": "2" }, 400, /Several files could be sum.c/],
      [{ ...inJson, "sum.h": " ".repeat(1 << 20) }, 413, /1 MiB/],
      [{ ...inJson, "sum.h": { base64: "?" } }, 400, /base64/],
    ]) {
      const reply = await kim.send("POST", "/submissions", { problem: "sum", files: asFiles(files).filter((file) => file.source !== undefined) });
      assert.deepEqual([reply.status, words.test(reply.json.error)], [status, true], reply.text);
    }
    assert.deepEqual(server.sql("SELECT 1 FROM submissions"), []);
    const files = asFiles({ "main.c": "int main(void) { return 1; }", ...inJson });
    assert.equal((await kim.judged(undefined, { problem: "sum", files })).verdict, "AC");
    assert.deepEqual(await sourceAt("/submissions/1"), stored);
    assert.equal(unzipped((await kim.get("/submissions/1/files.zip")).bytes)["submission-1/notes.bin"], notes.toString("latin1"));
    assert.match((await kim.get("/submissions/1")).text, /<h2>sum.c<[^]*<h2>sum.h<[^]*<h2>notes.bin<[^]*is not text/);
    assert.equal((await run(kim, { problem: "sum", files, input: "1 2", expected: "3", sample: 1 })).correct, true);
    assert.equal((await teacher.get(`/manage/gradebook/${assignment}/similar`)).status, 200);
    const [{ id }] = server.sql("SELECT user_id AS id FROM submissions");
    assert.match((await teacher.get(`/marking/${assignment}/students/${id}`)).text, /<h3>sum.c<[^]*<h3>sum.h<[^]*<h3>notes.bin [^]*is not text/);
  });

  await t.test("in a zip as people make one", async () => {
    const korean = Buffer.from([0xb0, 0xfa, 0xc1, 0xa6]);
    const within = (folder) => Object.entries(whole).map(([name, content]) => [Buffer.concat([Buffer.from(folder), Buffer.from(name)]), content]);
    const litter = [["__MACOSX/hw/._sum.c", "\0"], ["hw/main.c", "junk"], ["hw/sum.o", Buffer.alloc(3 << 20)], ["build/sum.c", "junk"], [".vs/sum.h", "junk"], ["hw/old/sum.c", "junk"]];
    for (const entries of [within(""), [...litter, ...within("hw/")], within(Buffer.concat([korean, Buffer.from("\\src\\")]))]) {
      assert.deepEqual(await sourceAt(await kim.act("/problems/sum", { file: { name: "HW 1.ZIP", content: rawZip(entries) } })), stored);
    }
    for (const [content, status, words] of [
      [rawZip([...within("").slice(1), ["sum.c", Buffer.alloc(2 << 20, 32)]]), 413, /1 MiB/],
      [rawZip([["zeros", Buffer.alloc(65 << 20)]]), 400, /too large when unpacked/],
      [rawZip(Array.from({ length: 2001 }, (_, i) => [`${i}.c`, ""])), 400, /too many entries/],
      [rawZip(within("../")), 400, /leads outside/],
      [rawZip(within("")).subarray(0, 100), 400, /damaged/],
      [rawZip(within("").slice(1)), 400, /sum.c was not handed in/],
    ]) {
      const reply = await kim.post("/problems/sum", { file: { name: "hw.zip", content } });
      assert.deepEqual([reply.status, words.test(alertIn(reply))], [status, true], alertIn(reply));
    }
  });

  await t.test("by a form, with no script", async () => {
    const file = Object.entries(whole).map(([name, content]) => ({ name, content }));
    assert.deepEqual(await sourceAt(await kim.act("/problems/sum", { file })), stored);
    const typed = { filename: Object.keys(whole), source: ["/* typed */\r\n", " ", "a\r\nb"] };
    const refused = await kim.post("/problems/sum", typed);
    assert.match(alertIn(refused), /^sum.h was not handed in/);
    assert.match(refused.text, /<label>sum.c<textarea[^>]*>\n\/\* typed/);
    typed.source[1] = "int x;";
    assert.equal((await sourceAt(await kim.act("/problems/sum", typed)))[2].source, "a\nb");
  });

  await t.test("by grader submit", async () => {
    for (const [name, content] of Object.entries({ ...whole, "main.c": "junk", "plot.py": "", "a.out": Buffer.alloc(2 << 20) })) server.write(`work/${name}`, content);
    server.write("work.zip", rawZip(Object.entries(whole)));
    const submit = (...words) => server.grader(["submit", "--server", server.url, "sum", ...words, "--no-wait", "--format", "json"], { GRADER_TOKEN: kim.token });
    for (const words of [["work"], ["work/notes.bin", "work/sum.h", "work/sum.c"], ["work.zip"]]) {
      const { out, err } = await submit(...words);
      assert.deepEqual(await sourceAt(`/submissions/${JSON.parse(out).id}`), stored, err);
    }
    const { status, out, err } = await submit("work/sum.c", "work/notes.bin");
    assert.deepEqual([status, /sum.h was not handed in/.test(out + err)], [2, true]);
  });
  await assertKeptFrom(kim, "sum", [hiddenWord]);
});

test("an ordinary problem takes a zip of one source", async (t) => {
  const server = await Server.started(t);
  const kim = await server.user("kim");
  const zipOf = (...names) => ({ language: "cpp20", file: { name: "hw.zip", content: rawZip(names.map((name) => [name, right])) } });
  const place = await kim.act("/problems/larger", zipOf("hw/larger.py", "hw/notes.txt", "__MACOSX/hw/._larger.py"));
  assert.deepEqual(await kim.read(`${place}/source`), { schema: 1, language: "python", files: [{ filename: "larger.py", source: right }] });
  assert.match(alertIn(await kim.post("/problems/larger", zipOf("a.py", "b.py"))), /must hold one source file/);
});

test("a sample shows its arguments and files, and a run gets them", { skip: !isFull }, async (t) => {
  const program = 'import sys\nprint(open("words.txt").read().split()[int(sys.argv[1])], sys.argv[2])\n';
  const sample = (name, args, answer) => ({ [`${name}.in`]: "", [`${name}.args`]: args, [`${name}.ans`]: answer, [`${name}.files/words.txt`]: `${answer.split(" ")[0]} two\n` });
  const files = { ...sample("samples/1", "0 'a b'", "one a b\n"), ...sample("samples/2", "1 c", "two c\n"), ...sample("tests/3", `0 ${hiddenWord}`, `${hiddenWord} ${hiddenWord}\n`) };
  const { kim } = await course(t, { words: { ...files, "problem.yaml": "reference: reference.py\n", "reference.py": program, "statement.en.md": "Pick a word.\n" } });
  assert.deepEqual((await kim.read("/problems/words")).samples[0], { input: "", answer: "one a b\n", arguments: ["0", "a b"], files: [{ filename: "words.txt", source: "one two\n" }] });
  assert.match((await kim.get("/problems/words")).text, /Arguments<.*>0 &\w+;a b&[^]*words.txt[^]*one two/);
  const tried = (more) => run(kim, { problem: "words", filename: "a.py", source: program, ...more });
  for (const [number, expected] of [[1, "one a b\n"], [2, "two c\n"]]) {
    const { output, correct } = await tried({ sample: number, expected });
    assert.deepEqual([output, correct], [expected, true]);
  }
  assert.doesNotMatch(JSON.stringify(await tried({})), new RegExp(hiddenWord));
  assert.equal((await kim.send("POST", "/runs", { problem: "words", filename: "a.py", source: program, sample: 3 })).status, 400);
});

test("each kind's example is published, and its reference accepted", { skip: !isFull }, async (t) => {
  const kinds = ["provided", "googletest"];
  const server = new Server(t, { problems: [] });
  for (const kind of kinds) fs.cpSync(path.join(source, "templates", kind), path.join(server.folder, "problems", kind), { recursive: true });
  // A header alone, and a Makefile that the student writes.
  server.addProblem("made", {
    ...Object.fromEntries(Object.entries(sumFiles("[sum.h, Makefile]\nbuild: make")).filter(([name]) => !name.endsWith("sum.c"))),
    "reference/sum.h": "static int sum(int a, int b) { return a + b; }\n",
    "reference/Makefile": "program: main.c\n\tgcc -o program main.c\n",
  });
  await server.start();
  const [teacher, kim] = [await server.user("teacher", "instructor"), await server.user("kim")];
  const assignment = await teacher.assign("problems: [made]\n");
  for (const problem of [...kinds, "made"]) {
    const { out, err } = await server.grader(["submit", "--server", server.url, problem, `problems/${problem}/reference`, "--format", "json"], { GRADER_TOKEN: kim.token });
    assert.equal(JSON.parse(out).verdict, "AC", out + err);
  }
  assert.doesNotMatch((await teacher.get(`/manage/gradebook/${assignment}/similar`)).text, /not a usual one/);
});

test("provided code needs no `submit`", { skip: !isFull }, async (t) => {
  const files = { "main.py": "from work import twice\nprint(twice(int(input())))\n", "starter/work.py": "def twice(n):\n    pass\n", "reference/work.py": "def twice(n):\n    return 2 * n\n" };
  const { kim } = await course(t, { twice: { ...files, "problem.yaml": "provided: [main.py]\nreference: reference\n", "statement.en.md": "Double it.\n", "samples/1.in": "4\n", "samples/1.ans": "8\n" } });
  const place = await kim.act("/problems/twice", { language: "python", source: files["reference/work.py"] });
  assert.equal((await kim.outcome(place.split("/").pop())).verdict, "AC");
  assert.deepEqual(unzipped((await kim.get("/problems/twice/files.zip")).bytes), { "twice/main.py": files["main.py"] });
});

test("a broker gives JUnit's tests only to a worker that has it", { skip: !isFull }, async (t) => {
  const [postgres, nats] = await Promise.all([Postgres.started(), Nats.started()]);
  const cluster = await Cluster.started(t, { postgres, nats });
  const server = cluster.first;
  const [teacher, kim] = [await server.user("teacher", "instructor"), await server.user("kim")];
  fs.cpSync(path.join(source, "templates/junit"), path.join(server.folder, "problems/stack"), { recursive: true });
  await teacher.act("/manage/reload", { open: "on" });
  await server.settled();
  await cluster.worker(["--config", server.write("lacking.yaml", "toolchains: {jdk: {command: absent-javac}}")]);
  const request = { problem: "stack", filename: "Stack.java", source: fs.readFileSync(path.join(source, "templates/junit/reference/Stack.java"), "utf8") };
  const id = await kim.submit(undefined, request);
  await eventually(async () => /no worker can take these<\/span><td>jdk, junit</.test((await teacher.get("/manage/workers")).text));
  const able = await cluster.worker();
  assert.deepEqual(["pytest", "junit", "catch2", "googletest"].filter((name) => !JSON.parse(able.out).toolchains.includes(name)), []);
  assert.equal((await kim.outcome(id)).score, 100);
  assert.ok((await run(kim, request)).tests.every(({ verdict, visibility }) => verdict === "AC" && visibility === "visible"));
  t.after(() => Promise.all([postgres.stop(), nats.stop()]));
});
