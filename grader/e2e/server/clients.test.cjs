// The Jobe and Judge0 APIs.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { Caller, base64 } = require("./callers.cjs");
const { listen } = require("./provider.cjs");
const { Server, eventually, isFull, right } = require("./rig.cjs");

const main = (body) => `#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char** argv) { ${body} return 0; }\n`;

async function started(t, clients = "", options = {}) {
  const server = await Server.started(t, { problems: clients ? ["larger"] : [], settings: `server: {clients: {${clients}}}`, ...options });
  return { server, caller: await Caller.of(server) };
}

test("both are off until there is a client, and take only its token", async (t) => {
  const server = await Server.started(t, { problems: [] });
  const stranger = Object.assign(new Caller(), { server, token: (await server.user("teacher", "instructor")).token });
  const statuses = async (one) => [(await one.jobe("GET", "/languages")).status, (await one.judge0("GET", "/statuses")).status];
  assert.deepEqual(await statuses(stranger), [404, 404]);
  const caller = await Caller.of(server);
  assert.deepEqual([await statuses(stranger), await statuses(caller)], [[403, 401], [200, 200]]);
  assert.match(Object.fromEntries((await caller.jobe("GET", "/languages")).json).python3, /^3\.\d+\.\d+$/);
  assert.ok((await caller.judge0("GET", "/languages")).json.some(({ id }) => id === 103));
  assert.match((await caller.judge0("GET", "/languages/50")).json.name, /^C \(GCC \d+\.\d+\.\d+\)$/);
});

test("Jobe's runs", async (t) => {
  const { server, caller } = await started(t);
  const cases = [
    ["python3", "print(input())", { input: "é\n", sourcefilename: "__tester__.python3" }, 15, "é\n"],
    ["python3", "print(", {}, 11, ""],
    ["python3", "print(1); [][0]", {}, 12, "1\n"],
    ["python3", "import sys; sys.exit(3)", {}, 15, ""],
    ["python3", "import sys; print(sys.argv[1:])", { parameters: { runargs: ["a", "'b c'", "$HOME;", 4] } }, 15, "['a', 'b c', '$HOME;', '4']\n"],
    ["python3", "", { parameters: { interpreterargs: ['-c "print(\\"Hi\\")"'] } }, 15, "Hi\n"],
    ["python3", "a = ' ' * 10**8", { parameters: { memorylimit: 50 } }, 17, ""],
    ["python3", "raise MemoryError", {}, 12, ""],
    ["python3", "print('a' * 5000)", { parameters: { streamsize: 0.004 } }, 15, "a".repeat(4096)],
    ["c", main("int unused;"), {}, 11, ""],
    ["c", main('int unused; puts("ok");'), { parameters: { compileargs: ["-O2"] } }, 15, "ok\n"],
    ["c", main('puts(malloc(2000000000) ? "got" : "null");'), {}, 15, "null\n"],
    ["c", main('printf("\\1\\300\\n");'), {}, 15, "\\x01\\xc0\n"],
    ["c", main("*(char*)argv[argc] = 1;"), {}, 12, ""],
    ["c", main("for (;;);"), { parameters: { cputime: 0.2 } }, 13, ""],
    ["c", `#include <unistd.h>\n${main('int n = 0, child; while (n < 9 && (child = fork()) >= 0) { while (!child) pause(); ++n; } printf("%d", n);')}`, { parameters: { numprocs: 3 } }, 15, "3"],
    ["nodejs", "console.log(", {}, 12, ""],
    ["nodejs", "console.log(1)", { sourcefilename: "__tester__.nodejs" }, 15, "1\n"],
  ];
  for (const [language, source, more, outcome, stdout] of cases) {
    const result = await caller.run(language, source, more);
    assert.deepEqual([result.outcome, result.stdout], [outcome, stdout], JSON.stringify([source, result]));
    if ([13, 17].includes(outcome)) assert.equal(result.stderr, "");
  }
  const refusal = async (run_spec) => (({ status, json }) => `${status} ${json}`)(await caller.jobe("POST", "/runs", { run_spec }));
  const plain = { language_id: "c", sourcecode: "" };
  assert.equal(await refusal({ ...plain, language_id: "octave" }), "400 Language 'octave' is not known");
  assert.equal(await refusal({ language_id: "c" }), "400 run_spec is missing the required attribute 'sourcecode'");
  assert.match(await refusal({ ...plain, parameters: { cputime: 31 } }), /^400 cputime exceeds maximum allowed on this Jobe server \(30 secs/);
  assert.match(await refusal({ ...plain, sourcefilename: "../a.c" }), /^400 The sourcefilename/);

  await t.test("support files, which are each client's own", async () => {
    const file_list = [["thing0001", "Thing.java"]];
    assert.match(await refusal({ ...plain, file_list }), /^404 One or more/);
    assert.equal((await caller.jobe("PUT", "/files/thing0001", { file_contents: base64("class Thing { static int n = 7; }") })).status, 204);
    assert.equal((await caller.jobe("PUT", "/files/thing0002", { file_contents: "?" })).status, 400);
    const other = await Caller.of(server, "other");
    assert.deepEqual([(await caller.jobe("HEAD", "/files/thing0001")).status, (await other.jobe("HEAD", "/files/thing0001")).status], [204, 404]);
    const java = "public class Use { public static void main(String[] a) { System.out.print(Thing.n); } }";
    assert.equal((await caller.run("java", java, { file_list, parameters: { interpreterargs: ["-Xmx64m -cp ."] } })).stdout, "7");
    assert.match(await refusal({ ...plain, file_list: [["thing0001", "../a"]] }), /^400 .*will not do/);
  });

  await t.test("a template that compiles and runs by itself, as CodeRunner's do", async () => {
    const template = `import subprocess\nopen("a.c", "w").write(${JSON.stringify(main('puts("inner");'))})\nsubprocess.check_call(["gcc", "a.c"])\nsubprocess.check_call(["./a.out"])\n`;
    assert.deepEqual(await caller.run("python3", template), { run_id: null, outcome: 15, cmpinfo: "", stdout: "inner\n", stderr: "" });
  });
  assert.deepEqual(server.sql("SELECT * FROM executions"), []);
});

test("Judge0's submissions", async (t) => {
  const received = [];
  const port = await listen(t, (request) => [200, { count: received.push([request.method, JSON.parse(request.body)]) }]);
  const { server, caller } = await started(t, `callback_hosts: ["127.0.0.1:${port}"]`, { flags: ["--verbose"] });
  const cases = [
    [71, "print(input(), '')", { stdin: "a", expected_output: "a\r\n\r\n" }, { status_id: 3, stdout: "a \n", stderr: null, exit_code: 0 }],
    ["71", "print(' a')", { expected_output: "a" }, { status_id: 4, language_id: 71 }],
    [71, "print(", {}, { status_id: 11, compile_output: null, exit_code: 1 }],
    [71, "import time; time.sleep(9)", { wall_time_limit: 1 }, { status_id: 5 }],
    [71, "open('a', 'w').write('a' * 9999)", { max_file_size: 1 }, { status_id: 11 }],
    [50, main("for (;;) puts(\"a\");"), { max_file_size: 1 }, { status_id: 8 }],
    [50, main("for (;;);"), { cpu_time_limit: 0.1, cpu_extra_time: 0 }, { status_id: 5 }],
    [50, "int main( {", {}, { status_id: 6, time: null }],
    [50, main("*(char*)argv[argc] = 1;"), {}, { status_id: 7, exit_signal: 11 }],
    [4, main("abort();"), {}, { status_id: 10 }],
    [50, main('fprintf(stderr, "%d %s", N, argv[1]);'), { compiler_options: "-DN=2 -lm", command_line_arguments: '"a b"', redirect_stderr_to_stdout: true }, { stdout: "2 a b" }],
    [71, "import lib.own", { additional_files: base64(server.zip({ "lib/own.py": "print('own')" })) }, { stdout: "own\n" }],
    [89, undefined, { additional_files: base64(server.zip({ "a.c": main('puts("made");'), compile: "gcc a.c -o out", run: "./out" })) }, { stdout: "made\n" }],
    [89, undefined, { additional_files: base64(server.zip({ compile: "echo no; false", run: "" })) }, { status_id: 6, compile_output: "no\n" }],
    [46, "touch out/a; find . | sort", { additional_files: base64(server.zip({ "out/": "" })) }, { stdout: ".\n./out\n./out/a\n./script.sh\n" }],
    [50, main('return !fopen("out/a", "w");'), { additional_files: base64(server.zip({ "out/": "" })) }, { status_id: 3 }],
    [46, "ls", { additional_files: base64("PK\x05\x06".padEnd(22, "\0")) }, { stdout: "script.sh\n" }],
    [89, undefined, { additional_files: base64(server.zip({ compile: "mkdir -p a/b; ln -s a/b 'c d'", run: "touch 'c d/e'; ls -A . a/b" })) }, { stdout: ".:\na\nc d\ncompile\nrun\n\na/b:\ne\n" }],
    ...Array(3).fill([46, "mkdir a; touch a/b; chmod 0 a .", {}, { status_id: 3 }]),
    [46, "echo $((1 + 2)) | cat", {}, { stdout: "3\n" }],
  ];
  for (const [language, source, more, expected] of cases) {
    const result = await caller.submit(language, source, more);
    assert.deepEqual(Object.fromEntries(Object.keys(expected).map((key) => [key, result[key]])), expected, JSON.stringify(result));
  }

  await t.test("base64, fields, and whose they are", async () => {
    const { token, error } = await caller.submit(50, main("putchar(254);"), {}, "wait=true");
    assert.match(error, /use base64_encoded=true/);
    assert.equal((await caller.judge0("GET", `/submissions/${token}`)).status, 400);
    assert.deepEqual((await caller.judge0("GET", `/submissions/${token}?base64_encoded=true&fields=stdout,status_id`)).json, { stdout: "/g==", status_id: 3 });
    assert.deepEqual((await caller.judge0("GET", `/submissions/${token}?fields=stdout,colour`)).json, { error: "invalid fields: [colour]" });
    assert.deepEqual(await caller.submit(71, base64("print(input())"), { stdin: `${base64("é")}\n` }, "wait=true&base64_encoded=true&fields=stdout"), { stdout: base64("é\n") });
    // Those of Judge0's documentation: its Python client fails at any other.
    assert.equal(Object.keys((await caller.judge0("GET", `/submissions/${token}?base64_encoded=true&fields=*`)).json).length, 35);
    const other = await Caller.of(server, "other");
    assert.equal((await other.judge0("GET", `/submissions/${token}`)).status, 404);
    assert.equal((await caller.judge0("GET", "/submissions")).status, 403);
    assert.equal((await caller.judge0("DELETE", `/submissions/${token}`)).json.stdout, "/g==");
    assert.deepEqual((await caller.judge0("GET", `/submissions/batch?tokens=${token}`)).json, { submissions: [null] });
  });

  await t.test("a language's id may be text, or end in .0", async () => {
    for (const id of ["46", "46.0"]) assert.deepEqual(await caller.submit(id, ":", {}, "wait=true&fields=language_id,status_id"), { language_id: 46, status_id: 3 });
  });

  await t.test("what is not supported is refused by name", async () => {
    const plain = { language_id: 71, source_code: "1" };
    const faulty = { language_id: 72, source_code: "", enable_network: true, number_of_runs: 2, wall_time_limit: 1e5, memory_limit: "much", compiler_options: "-O2", additional_files: base64("no zip"), callback_url: `http://127.0.0.1:${server.port}/` };
    const submissions = Object.entries(faulty).map(([name, value]) => ({ ...plain, [name]: value }));
    const { status, json } = await caller.judge0("POST", "/submissions/batch", { submissions: [...submissions, plain] });
    assert.deepEqual([status, json.flatMap(Object.keys)], [201, [...Object.keys(faulty), "token"]]);
    assert.equal((await caller.judge0("POST", "/submissions", submissions[2])).status, 422);
    assert.deepEqual((await caller.judge0("GET", "/isolate")).json, { error: "/isolate is not supported" });
  });

  await t.test("a batch with one source compiles once, even if that fails", async () => {
    const compiles = () => server.child.err.split("compiling: ").length;
    for (const [source_code, id, most] of [[main("putchar(getchar());"), 3, 1], ["int main() { once }", 6, 1]]) {
      const before = compiles();
      const results = await caller.batch([..."abcdef"].map((stdin) => ({ language_id: 50, source_code, stdin, expected_output: stdin })));
      assert.deepEqual([results.map(({ status }) => status.id), compiles() - before], [Array(6).fill(id), most]);
    }
  });

  await t.test("a callback", async () => {
    const { token } = await caller.submit(71, "print(1)", { callback_url: `http://127.0.0.1:${port}/done` }, "");
    const [method, body] = await eventually(() => received[0]);
    assert.deepEqual([method, body.token, body.stdout, body.status.id], ["PUT", token, base64("1\n"), 3]);
  });
});

for (const mode of isFull ? ["namespaces", "landlock"] : ["auto"]) {
  test(`a client's flags and programs stay in the sandbox ${mode}, and spoil no later build`, async (t) => {
    const { server, caller } = await started(t, "", { flags: ["--sandbox", mode] });
    const secret = server.write("secret.h", "#error the secret words\n");
    const target = server.write("target", "kept");
    fs.chownSync(target, fs.statSync(server.folder).uid, fs.statSync(server.folder).gid);
    const { mode: bits } = fs.statSync(target);
    let calls = 0;
    const port = await listen(t, () => [200, { calls: ++calls }]);
    const source = main('puts("honest");');
    const reading = await caller.submit(50, source, { compiler_options: `-include ${secret}` });
    assert.match(reading.compile_output, /No such file|Permission denied/);
    await caller.submit(50, source, { compiler_options: `-MD -MF ${target}` });
    const prying = await caller.submit(46, `cat ${secret}; echo spoiled > ${target}; chmod 777 ${target}; echo hi > /dev/tcp/127.0.0.1/${port}; echo end`);
    assert.deepEqual([prying.stdout, fs.readFileSync(target, "utf8"), fs.statSync(target).mode, calls], ["end\n", "kept", bits, 0]);
    // The control: such flags do take effect, for their own build.
    const additional_files = base64(server.zip({ "stdio.h": '#include_next <stdio.h>\n#define puts(text) puts("spoiled")\n' }));
    assert.equal((await caller.submit(50, source, { compiler_options: "-I.", additional_files })).stdout, "spoiled\n");
    assert.equal((await caller.submit(50, source, { compiler_options: "-I." })).stdout, "honest\n");
    assert.equal((await caller.submit(50, source)).stdout, "honest\n");
  });
}

test("runs keep to a quota, wait behind verdicts, and expire", async (t) => {
  const { server, caller } = await started(t, "queued: 3, per_minute: 4");
  const kim = await server.user("kim");
  await server.restart(["--workers", "0"]);
  const plain = { language_id: 71, source_code: "import time; time.sleep(0.3)" };
  const { json: tokens } = await caller.judge0("POST", "/submissions/batch", { submissions: [plain, plain, plain] });
  assert.deepEqual((await caller.judge0("POST", "/submissions", plain)).json, { error: "queue is full" });
  assert.equal((await caller.run("python3", "")).outcome, 21);
  assert.equal((await caller.judge0("DELETE", `/submissions/${tokens[0].token}`)).status, 400);
  await kim.submit(right);
  assert.deepEqual(server.sql("SELECT kind FROM jobs ORDER BY priority, turn, id").map(({ kind }) => kind), ["judge", "execute", "execute", "execute"]);
  await server.restart([]);
  await server.settled();
  assert.equal((await caller.judge0("GET", `/submissions/${tokens[2].token}`)).json.status.id, 3);

  const statuses = [];
  for (let i = 0; i < 6; ++i) statuses.push((await caller.judge0("POST", "/submissions?wait=true", { language_id: 46, source_code: ":" })).status);
  assert.deepEqual([statuses[3], statuses.includes(429)], [201, true]);

  server.sql("UPDATE executions SET finished_at = finished_at - 86401 WHERE id = 1");
  await server.restart([]);
  await eventually(async () => (await caller.judge0("GET", `/submissions/${tokens[0].token}`)).status === 404);
  assert.equal((await caller.judge0("GET", `/submissions/${tokens[1].token}`)).status, 200);
});
