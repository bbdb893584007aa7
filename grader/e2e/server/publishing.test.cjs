const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { alertIn, formIn } = require("./client.cjs");
const { Server, eventually, largerFiles, right, source, wrong } = require("./rig.cjs");

const versions = async (client) => Object.fromEntries((await client.read("/problems")).problems.map(({ id, version }) => [id, version]));
const found = async (teacher) => Number((await teacher.act("/manage/reload")).match(/found=(\d+)/)[1]);
const within = (folder, files) => Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

test("a new version must pass verify, and changes verdicts only through a rejudge", async (t) => {
  const server = await Server.started(t, { problems: ["larger", "second"] });
  const teacher = await server.user("teacher", "instructor");
  const kim = await server.user("kim");
  const reload = async () => {
    await teacher.act("/manage/reload");
    await server.settled();
  };
  const first = await versions(kim);
  const lucky = "a, b = map(int, input().split())\nprint(0 if a == 5 else max(a, b))\n";
  await kim.judged(right);
  assert.equal((await kim.judged(lucky)).verdict, "AC");

  server.write("problems/larger/samples/1.ans", "1\n");
  assert.equal((await kim.judged(right)).verdict, "AC");
  await reload();
  assert.deepEqual(await versions(kim), first);
  assert.match((await teacher.get("/manage/problems")).text, /Not published[^]*sample\/1/);

  server.write("problems/larger/samples/1.ans", "2\n");
  server.write("problems/larger/tests/five.in", "5 3\n");
  await reload();
  const second = await versions(kim);
  assert.deepEqual([second.larger === first.larger, second.second === first.second], [false, true]);
  assert.equal(await found(teacher), 0);
  const latest = await kim.judged(lucky);
  assert.deepEqual([latest.verdict, latest.problem_version], ["WA", second.larger]);
  assert.match((await teacher.get("/manage/gradebook/all")).text, /earlier version of their problem, or under other rules: 3/);

  const state = async () => {
    const { verdict, problem_version } = await kim.outcome(2, true);
    return [verdict, problem_version];
  };
  const preview = async () => {
    const place = await teacher.act("/manage/rejudges", { problem: "larger" });
    await server.settled();
    assert.match((await teacher.get(place)).text, /Judged again: 4[^]*Different: <b>1<[^]*href="\/submissions\/2"[^]*Accepted[^]*Wrong answer/);
    assert.deepEqual(await state(), ["AC", first.larger]);
    return place;
  };
  const discarded = await preview();
  await teacher.act(`${discarded}/discard`);
  assert.match(alertIn(await teacher.post(`${discarded}/apply`)), /already/);
  await teacher.act(`${await preview()}/apply`);
  assert.deepEqual(await state(), ["WA", second.larger]);
  assert.ok((await kim.read("/submissions/2")).result.explanation);
});

test("uploads, and what a restart publishes", async (t) => {
  const server = await Server.started(t);
  const teacher = await server.user("teacher", "instructor");
  const kim = await server.user("kim");
  const upload = async (name, files, open = { open: "on" }) => {
    const reply = await teacher.post("/manage/upload", { package: { name, content: files.length ? files : server.zip(files) }, ...open });
    await server.settled();
    return alertIn(reply);
  };
  assert.match(await upload("notes.zip", "no archive"), /^notes.zip: /);
  assert.match(await upload("notes.txt", "no archive"), /not a zip/);
  assert.match(await upload("typo.zip", { ...largerFiles(), "problem.yaml": "titel: A\n" }), /^typo.zip\/problem.yaml:1: .*'titel'/);
  await upload("flawed.zip", { ...largerFiles(), "submissions/accepted/wrong.py": wrong });
  await upload("큰 수.zip", within("folder", largerFiles()));
  await upload("larger (1).zip", largerFiles("Uploaded"));
  await teacher.act("/manage/replace", { ...formIn(await teacher.get("/manage/problems"), "/manage/replace"), action: "replace" });
  await upload("held.zip", largerFiles(), {});
  const { "reference.py": reference, ...rest } = largerFiles();
  await upload("set.zip", { ...within("course/problems/inner", rest), "course/reference/reference.py": reference });
  await upload("icpc.zip", {
    "problem.yaml": "name: From a contest\n",
    "problem_statement/problem.en.tex": "\\problemname{From a contest}\nSee \\includegraphics[width=2cm]{figure} and $a < b$.\n",
    "problem_statement/figure.png": "figure",
    "attachments/tool.py": "print()",
    "data/sample/1.in": "1 2\n",
    "data/sample/1.ans": "2\n",
    "data/secret/1.in": "4 3\n",
    "data/secret/1.ans": "4\n",
    "submissions/accepted/right.py": right,
  });
  assert.deepEqual(Object.keys(await versions(kim)), ["icpc", "inner", "larger", "큰 수"]);
  for (const problem of ["icpc", "inner", "큰 수".normalize("NFD")]) assert.equal((await kim.judged(right, { problem })).verdict, "AC");
  assert.match((await kim.get("/problems/icpc")).text, /src="\/problems\/icpc\/files\/problem_statement\/figure.png"[^]*<x-equation>a &lt; b</);
  assert.match((await kim.get("/problems/icpc/files/attachments/tool.py")).headers["content-disposition"], /^attachment/);

  assert.match(alertIn(await teacher.post("/manage/problems/inner/delete")), /has submissions/);
  await teacher.send("PUT", "/problems/held/drafts", { language: "python", source: right });
  await teacher.act("/manage/problems/held/delete");
  assert.equal((await versions(teacher)).held, undefined);

  const before = await versions(kim);
  server.write("config.yaml", "limits: {explanation: 6s}\n");
  assert.equal(await found(teacher), 0);
  server.write("problems/larger/statement.en.md", "Edited in the set.\n");
  server.addProblem("new");
  await server.restart();
  await eventually(async () => (await versions(teacher)).new);
  assert.deepEqual(await versions(kim), before);
  await teacher.act("/manage/problems/new", { open: "on" });
  assert.ok((await versions(kim)).new);
  assert.equal(await found(teacher), 1);

  // A set's generator goes before a bundled one of its name, and never before the archive's own program.
  server.write("generators/tree.py", "print(3, 4)\n");
  const generated = { ...largerFiles(), "problem.yaml": "reference: reference.py\ntests: [{name: made, generate: tree}]\n" };
  await upload("generated.zip", generated);
  assert.equal((await kim.judged(right, { problem: "generated" })).verdict, "AC");
  server.write("reference/reference.py", wrong);
  assert.match(await upload("generated.zip", generated), /Both it and the set/);
});

test("a version holds all that it needs of its set, and nothing of another problem", async (t) => {
  const server = new Server(t, { problems: [] });
  const files = { ...largerFiles(), "problem.yaml": 'reference: max.c\ntests:\n  - {name: made, generate: "pair 9"}\n' };
  server.addProblem("larger", files);
  server.write("reference/max.c", '#include <stdio.h>\n#include "max.h"\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", MAX(a, b)); }\n');
  server.write("reference/max.h", "#define MAX(a, b) (a > b ? a : b)\n");
  server.write("generators/pair.py", "import sys\nprint(sys.argv[1], 1)\n");
  await server.start();
  const teacher = await server.user("teacher", "instructor");
  server.write("reference/other.c", "int main() {}\n");
  server.write("config.yaml", "limits: {explanation: 5s} # the same\nserver: {queued: 40}\n");
  assert.equal(await found(teacher), 0);
  for (const folder of ["reference", "generators", "problems"]) fs.rmSync(path.join(server.folder, folder), { recursive: true });
  assert.equal((await teacher.judged(wrong)).result.tests[1].verdict, "WA");
});

test("a judge error costs no points and no attempt, and can be rejudged", async (t) => {
  const server = new Server(t);
  const checker = (flaw) =>
    `import sys\noutput = sys.stdin.read().split()\n${flaw}sys.exit(42 if output[:1] == open(sys.argv[2]).read().split() else 43)\n`;
  const files = largerFiles();
  server.addProblem("larger", { ...files, "problem.yaml": `${files["problem.yaml"]}checker: check.py\n`, "check.py": checker('assert output[1:] != ["more"] or output[0] == "2", "the checker\'s secret"\n') });
  await server.start();
  const teacher = await server.user("teacher", "instructor");
  const [kim, lee] = [await server.user("kim"), await server.user("lee")];
  const id = await teacher.assign("problems: [larger]\nmax_attempts: 2\nmissing: zero\n");
  const unlucky = `${right}print("more")\n`;
  await Promise.all([kim.judged(wrong), lee.judged(right)]);
  const [failed] = await Promise.all([kim.judged(unlucky), lee.judged(unlucky)]);
  assert.deepEqual([failed.verdict, failed.score, failed.result.score], ["JE", null, null]);
  assert.doesNotMatch(JSON.stringify(failed), /checker's secret/);
  assert.match(JSON.stringify(await teacher.read(`/submissions/${failed.id}`)), /checker's secret/);
  const marks = async () => Object.values(await teacher.grades(id)).map(({ total, status }) => `${total} ${status}`);
  assert.deepEqual(await marks(), [" JE", "100 graded"]);
  assert.match((await teacher.grades(id)).lee.notes, /judge failed/);
  assert.equal((await kim.read("/assignments")).assignments[0].problems[0].attempts, 1);
  assert.equal(await server.metric("grader_judge_errors_total"), 2);

  server.write("problems/larger/check.py", checker(""));
  await teacher.act("/manage/reload");
  await server.settled();
  const place = await teacher.act("/manage/rejudges", { verdict: "JE" });
  await server.settled();
  await teacher.act(`${place}/apply`);
  assert.deepEqual(await marks(), ["100 graded", "100 graded"]);
});

test("students get only what was verified and opened", async (t) => {
  const server = new Server(t, { problems: ["larger", "flawed", "pictured"], opens: false });
  server.write("problems/flawed/submissions/accepted/wrong.py", wrong);
  server.write("problems/pictured/statement.en.md", "![A tree](tree.png)\n");
  server.write("problems/unreadable/problem.yaml", "limits: 5\n");
  await server.start();
  await server.settled();
  const [teacher, kim] = [await server.user("teacher", "instructor"), await server.user("kim")];
  assert.deepEqual([Object.keys(await versions(teacher)), await versions(kim)], [["larger"], {}]);
  const { text } = await teacher.get("/manage/problems");
  for (const cause of [/unreadable[^]*Not published/, /wrong\.py/, /picture that is not there: tree\.png/]) assert.match(text, cause);

  const empty = new Server(t, { problems: [], opens: false });
  fs.mkdirSync(path.join(empty.folder, "problems"));
  await empty.start();
  const [owner, lee] = [await empty.user("teacher", "instructor"), await empty.user("lee")];
  empty.addProblem("final-exam");
  await empty.restart();
  await eventually(async () => (await versions(owner))["final-exam"]);
  assert.deepEqual(await versions(lee), {});
});

test("a first start outside any set offers the bundled problems at once", async (t) => {
  const server = new Server(t, { problems: [], opens: false });
  fs.rmSync(path.join(server.folder, "config.yaml"));
  await server.start();
  const kim = await server.user("kim");
  assert.equal(Object.keys(await versions(kim)).length, fs.readdirSync(path.join(source, "problems")).length);
  assert.match((await kim.read("/problems/84021")).languages.find(({ id }) => id === "python").starter, /def solution\(/);
  const mistyped = await kim.send("POST", "/runs", { problem: "puzzle", language: "python", source: "def solution(a, b): return 0", input: "[[1, 0]\n[[1]]\n" });
  assert.equal(mistyped.status, 400);
  assert.match(mistyped.json.error, /line 1/);
});

test("replacing asks first, and what was replaced or deleted can be restored", async (t) => {
  const server = await Server.started(t, { problems: ["larger", "second"] });
  const [teacher, kim] = [await server.user("teacher", "instructor"), await server.user("kim")];
  const titles = async (client = kim) => (await client.read("/problems")).problems.map(({ title }) => title);
  const upload = async (name, files, more) => {
    const place = await teacher.act("/manage/upload", { package: { name, content: server.zip(files) }, ...more });
    await server.settled();
    return teacher.get(place);
  };
  const press = async (action, more) => {
    await teacher.act(action, { ...formIn(await teacher.get("/manage/problems"), action), ...more });
    await server.settled();
  };
  await kim.judged(right);
  for (const [action, title] of [["keep", "The larger"], ["replace", "Another"]]) {
    assert.match((await upload("larger.zip", largerFiles("Another"))).text, /Replace &apos;The larger&apos; \(larger, with 1 submission\) by the uploaded &apos;Another/);
    assert.equal((await titles())[0], "The larger");
    await press("/manage/replace", { action });
    assert.equal((await titles())[0], title);
  }
  await press("/manage/problems/larger/restore");
  await press("/manage/problems/second/delete");
  server.addProblem("third");
  await server.restart();
  await eventually(async () => (await versions(teacher)).third);
  assert.equal(await found(teacher), 0);
  assert.deepEqual(await titles(teacher), ["The larger", "Title of third"]);
  await press("/manage/problems/second/restore");
  assert.deepEqual(await titles(teacher), ["The larger", "Title of second", "Title of third"]);

  const set = within("problems/inner", largerFiles("Inner"));
  await upload("set.zip", set);
  assert.deepEqual(await titles(), ["The larger"]);
  assert.match((await upload("set.zip", set, { open: "on" })).text, /is now shown to students/);
  assert.deepEqual(await titles(), ["Inner", "The larger"]);
});

test("a rejudge's preview shows the marks, and is refused once it is stale", async (t) => {
  const server = await Server.started(t);
  const [teacher, kim] = [await server.user("teacher", "instructor"), await server.user("kim")];
  const id = await teacher.assign("problems: [{problem: larger, points: 30}]\npartial: tests\n");
  await kim.judged(wrong);
  const previewWith = async (name, input) => {
    server.write(`problems/larger/tests/${name}.in`, input);
    await teacher.act("/manage/reload");
    await server.settled();
    const place = await teacher.act("/manage/rejudges");
    await server.settled();
    return place;
  };
  const first = await previewWith("rising", "3 5\n");
  assert.match((await teacher.get(first)).text, /<b>20 → 22.5<\/b><td><b class="unbroken">20 → 22.5</);
  const second = await previewWith("falling-again", "5 3\n");
  assert.match((await teacher.get(first)).text, /has changed since this preview/);
  assert.match(alertIn(await teacher.post(`${first}/apply`)), /out of date/);
  assert.equal((await teacher.grades(id)).kim.total, "20");
  await teacher.act(`${second}/apply`);
  assert.equal((await teacher.grades(id)).kim.total, "18");
});

test("tests that are in memory need no program to be built again when the cache loses it", async (t) => {
  const server = new Server(t);
  const mark = "a line that only these programs have";
  const program = (body) => `#include <stdio.h>\nint main(int count, char** words) { if (count > 9) return puts("${mark}"); ${body} }\n`;
  server.write("problems/larger/problem.yaml", `${largerFiles()["problem.yaml"].replace("reference.py", "reference.c")}  - {name: made, generate: pair}\n`);
  server.write("problems/larger/reference.c", program('int a, b; if (scanf("%d %d", &a, &b) == 2) printf("%d\\n", a > b ? a : b);'));
  server.write("generators/pair.c", program('puts("4 9");'));
  const cache = path.join(server.folder, "cache");
  const start = () => server.start(["env", `XDG_CACHE_HOME=${cache}`]);
  await start();
  const entries = path.join(cache, "grader/v1");
  const built = () => fs.readdirSync(entries).filter((name) => fs.readFileSync(path.join(entries, name)).includes(mark)).length;
  const kim = await server.user("kim");
  await kim.judged(right);
  await eventually(() => server.sql("SELECT verified FROM versions")[0].verified === 1);
  await server.stop();
  assert.equal(built(), 3, "the generator, and the reference with and without sanitizers");
  await start();
  await kim.judged(right);
  fs.rmSync(entries, { recursive: true });
  assert.equal((await kim.judged(`${right}# again\n`)).result.verdict, "AC");
  assert.equal(built(), 0);
});
