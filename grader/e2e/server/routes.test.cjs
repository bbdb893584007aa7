// Walks every route as nobody, as a worker, as a client, as another student, as an assistant and as an instructor.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { Server, inMinutes, largerFiles, right, secret, wrong } = require("./rig.cjs");

const markup = `<img src=x onerror=alert(1)>"'{{csrf}}`;
const ownCode = "# the author's own words";
const markersWords = "Words of the marker";
const examWords = "Words of the exam";

/** Written out here, so that a route cannot lower its own guard unnoticed. */
function accessOf(path, method) {
  if (method === "OPTIONS" || path.endsWith("/window") || /^\/lti\/(jwks|login|launch|register)$/.test(path)) return "other_site";
  if (/^\/(jobe|judge0)\//.test(path)) return "client";
  if (/^\/(healthz|metrics|login|join|(assets|setup|welcome|locale|sso|connect|lti\/links)\/.*|api\/v1\/openapi.json)$/.test(path)) return "anyone";
  if (path.startsWith("/worker/")) return "worker";
  if (/^(\/api\/v1)?\/marking/.test(path)) return "marker";
  return path.startsWith("/manage") || path.endsWith("/release") ? "instructor" : "member";
}

async function classroom(t) {
  const server = new Server(t);
  const withPicture = (statement) => ({ ...largerFiles(JSON.stringify(markup)), "statement.en.md": statement, "figure.png": "figure" });
  server.addProblem("larger", { ...withPicture(`![a](figure.png) [b](reference.py) ![c](tests/9.in) ${markup}`), "tests/9.in": `${secret} 9\n`, "editorial.png": secret });
  for (const id of ["exam", "unlisted"]) server.addProblem(id, { ...largerFiles(examWords), "statement.en.md": `${examWords} ![](figure.png)`, "figure.png": examWords });
  await server.start();
  const teacher = await server.user("teacher", "instructor");
  const author = await server.user(`author${markup}`, "student", markup);
  await teacher.act("/manage/problems/unlisted");
  await teacher.assign(`title: ${JSON.stringify(markup)}\nproblems: [larger]\nscoreboard: points\nteams: true\nrubric: [{name: ${JSON.stringify(markup)}, points: 9}]\n`);
  await teacher.assign(`title: Exam\nproblems: [exam]\nopens: ${inMinutes(60)}\nscoreboard: points\n`);
  // It prints what it reads, so any report of a hidden test's run would show the secret.
  const echo = `import sys\ntext = input()\nprint(text, ${JSON.stringify(markup)}, file=sys.stderr)\nprint(2 if text == "1 2" else text + ${JSON.stringify(markup)})\n`;
  await author.judged(`${ownCode}\n${echo}`, { filename: `${markup}.py` });
  await teacher.judged(right, { problem: "exam" });
  await author.send("POST", "/runs", { problem: "larger", language: "python", source: `print("${ownCode}")` });
  await author.send("PUT", "/problems/larger/drafts", { language: "python", source: `${ownCode} </textarea>${markup}` });
  await teacher.act("/manage/gradebook/1/students/2", { "comment:larger": markup, "comment:": markup });
  await teacher.act("/manage/gradebook/1/teams", { "team:2": markup });
  const said = `${markersWords} ${markup}`;
  await teacher.send("PUT", `/marking/1/students/${encodeURIComponent(author.login)}`, { rubric: markup, comment: said });
  for (const rubric of ["", markup]) await teacher.act("/marking/1/students/2", { text: said, rubric, file: `1/${markup}.py`, line: "1" });
  await teacher.act("/manage/rejudges", { problem: "larger" });
  await server.settled();
  return { server, teacher, author };
}

/** Every way to fill a route's path with what exists. */
function targetsOf(path) {
  const values = {
    problem: ["larger", "exam", "unlisted"],
    assignment: path.startsWith("/api") ? ["1", "2", "all"] : ["1", "2", "all", "new"],
    id: ["1", "2"],
    path: ["figure.png", "editorial.png", "reference.py", "problem.yaml", "tests/9.in", "..%2Fexam%2Ffigure.png", "site.css"],
    login: ["teacher", encodeURIComponent(`author${markup}`)],
    token: ["guess"],
    code: ["en"],
    version: ["any"],
    digest: ["any"],
    part: ["0"],
  };
  const name = path.match(/{(\w+)}/)?.[1];
  return name ? values[name].flatMap((value) => targetsOf(path.replace(`{${name}}`, value))) : [path];
}

function visit(client, method, target) {
  if (method === "GET") return client.get(target);
  if (/^\/(jobe|judge0)/.test(target)) return client.request(method, target, "{}", { "Content-Length": 2 });
  if (!target.startsWith("/api/")) return client.post(target, { name: "Renamed", source: wrong, language: "python", submission: "1" });
  return client.send(method, target.slice("/api/v1".length), { problem: "exam", language: "python", source: wrong });
}

test("every route keeps to who may see what", async (t) => {
  const { server, teacher, author } = await classroom(t);
  const { routes } = JSON.parse((await server.grader(["serve", "--routes", "--format", "json"])).out);
  assert.ok(routes.length > 50);
  // Those that end a session or change what later ones need go last.
  const order = ({ method, path }) => (method !== "GET") + /logout|token|delete/.test(path) + (path === "/logout");
  routes.sort((a, b) => order(a) - order(b));
  const snoops = ["/submissions?problem=larger", `/submissions?user=${encodeURIComponent(author.login)}`, "/api/v1/submissions?user=teacher", "/problems/larger?from=1", "/problems/larger?from=2", "/problems/larger?assignment=2"];

  async function walk(client, check) {
    for (const { method, path, access } of routes) {
      assert.equal(access, accessOf(path, method), path);
      for (const target of [...targetsOf(path), ...(path === "/" ? snoops : [])]) {
        const reply = await visit(client, method, target);
        const where = `${method} ${target}: ${reply.status}`;
        assert.ok(reply.status < 500, where);
        assert.match(reply.headers["content-security-policy"], /default-src 'none'/, where);
        assert.equal(reply.headers["x-content-type-options"], "nosniff", where);
        if (reply.headers["content-type"]?.startsWith("text/html")) assert.ok(!reply.text.includes("<img src=x"), where);
        if (access === "client" && client.login !== "client") assert.equal(reply.status, target.startsWith("/jobe") ? 403 : 401, where);
        else if (access !== "other_site") check(reply, { access, method, target, where });
      }
    }
  }
  const lacks = (reply, words, where) => {
    const text = reply.text.replaceAll("&apos;", "'");
    for (const word of words) assert.ok(!text.includes(word), `${where} shows ${word}`);
  };
  const hidden = [secret, examWords, "the reference's own words"];
  const state = () => server.sql("SELECT * FROM users, problems, assignments, rejudges, (SELECT COUNT(*) FROM submissions) n");
  const caller = await server.user("client", "client");
  const before = state();

  await t.test("nobody", async () => {
    const client = server.nobody();
    await client.get("/login");
    await walk(client, (reply, { access, method, target, where }) => {
      lacks(reply, [...hidden, ownCode, "larger&"], where);
      if (access === "anyone") return;
      const isPage = method === "GET" && !/^\/(api|worker)\//.test(target);
      assert.equal(reply.status, isPage ? 303 : 401, where);
      if (isPage) assert.match(reply.headers.location, /^\/login\?/, where);
    });
    assert.deepEqual(state(), before);
  });

  await t.test("a worker", async () => {
    await walk(await server.user("worker", "worker"), (reply, { access, where }) => {
      if (access !== "anyone") assert.equal(reply.status, access === "worker" ? 409 : 403, where);
    });
  });

  await t.test("a client", async () => {
    await walk(caller, (reply, { access, where }) => {
      lacks(reply, [...hidden, ownCode], where);
      if (access !== "anyone") assert.ok(access === "client" ? reply.status !== 401 : reply.status === 403, where);
    });
  });

  await t.test("another student", async () => {
    await walk(await (await server.user("other")).loggedIn(), (reply, { access, target, where }) => {
      lacks(reply, [...hidden, ownCode, markersWords], where);
      if (["marker", "instructor", "worker"].includes(access)) assert.equal(reply.status, 403, where);
      const isOthers = /\/(submissions|runs)\/[12]|from=|\/(exam|unlisted)|assignments\/(2|all)/.test(target);
      if (access === "member" && isOthers) assert.equal(reply.status, 404, where);
    });
    assert.deepEqual(server.sql("SELECT DISTINCT problem FROM submissions WHERE user_id > 2"), [{ problem: "larger" }]);
  });

  const sees = async (client, target, words) => assert.ok((await client.get(target)).text.replaceAll("&apos;", "'").includes(words), target);

  await t.test("the author, who sees their own work and no hidden test", async () => {
    for (const target of ["/submissions/1", "/api/v1/submissions/1/source", "/api/v1/runs/1", "/problems/larger"]) await sees(author, target, ownCode);
    await sees(author, "/problems/larger/files/figure.png", "figure");
    await sees(author, "/submissions/1", "&lt;img src=x onerror=alert(1)&gt;&quot;'{{csrf}}");
    await walk(await author.loggedIn(), (reply, { where }) => lacks(reply, [...hidden, markersWords], where));
  });

  await t.test("an assistant, who sees students' work and manages nothing", async () => {
    const assistant = await server.user("assistant", "assistant");
    for (const target of ["/submissions/1", "/api/v1/submissions/1/source", "/marking/1/students/2"]) await sees(assistant, target, ownCode);
    await sees(assistant, "/marking/1/students/2", markersWords);
    assert.deepEqual((await assistant.read("/submissions?user=teacher")).submissions, []);
    const managed = () => ["problems", "assignments", "rejudges", "overrides", "members"].map((table) => server.sql(`SELECT * FROM ${table}`));
    const earlier = managed();
    await walk(await assistant.loggedIn(), (reply, { access, target, where }) => {
      lacks(reply, hidden, where);
      if (access !== "anyone") assert.equal(reply.status === 403, access === "instructor" || access === "worker", where);
      // The second submission is the instructor's answer to the exam.
      const isHidden = /\/submissions\/2|\/runs\/1|from=2|\/(exam|unlisted)|(assignments|marking)\/(2|all)/.test(target);
      if ((access === "member" || access === "marker") && isHidden) assert.equal(reply.status, 404, where);
    });
    assert.deepEqual(managed(), earlier);
  });

  await t.test("released marks reach only their student, and stay text", async () => {
    await server.settled(); // the walk has submitted again
    await teacher.send("PUT", `/marking/1/students/${encodeURIComponent(author.login)}`, { rubric: markup, comment: `${markersWords} ${markup}` });
    await teacher.act("/manage/gradebook/1/release");
    const student = await author.loggedIn();
    await student.act("/assignments/1/marks", { reason: markup });
    for (const [client, target] of [[student, "/assignments/1/marks"], [student, "/assignments/1"], [teacher, "/marking/1/students/2"]]) {
      await sees(client, target, `${markersWords} &lt;img src=x`);
      lacks(await client.get(target), ["<img src=x"], target);
    }
    const third = await server.user("third");
    for (const target of ["/assignments/1", "/assignments/1/marks", "/api/v1/assignments/1/marks"]) lacks(await third.get(target), [markersWords, ownCode], target);
  });

  await t.test("an instructor", async () => {
    await sees(teacher, "/submissions/1", ownCode);
    await sees(teacher, "/problems/exam", examWords);
    // The control: at that level the same program does show the secret.
    await teacher.act("/manage/problems/unlisted", { feedback: "everything" });
    assert.match(JSON.stringify(await teacher.judged(wrong, { problem: "unlisted" })), new RegExp(secret));
    await walk(await teacher.loggedIn(), (reply, { access, where }) => {
      if (access !== "anyone") assert.equal([401, 403].includes(reply.status), access === "worker", where);
    });
  });

  await t.test("no change is made without the session's own token", async () => {
    const session = await (await server.user("second", "instructor")).loggedIn();
    const { csrf } = session;
    const earlier = state();
    for (const { method, path } of routes.filter((route) => route.method !== "GET" && !["client", "other_site"].includes(route.access))) {
      const target = targetsOf(path)[0];
      for (const headers of [{}, { "X-CSRF-Token": "0".repeat(64) }, { "X-CSRF-Token": csrf, "Sec-Fetch-Site": "same-site" }]) {
        assert.equal((await session.request(method, target, "", headers)).status, 403, `${method} ${target}`);
      }
    }
    assert.deepEqual(state(), earlier);
    assert.equal((await session.request("POST", "/manage/join-code", "", { "X-CSRF-Token": csrf })).status, 303);
  });
});
