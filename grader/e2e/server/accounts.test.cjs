const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { alertIn, linksIn } = require("./client.cjs");
const { Server, eventually } = require("./rig.cjs");

const password = "correct 비밀번호";

async function visitor(server, page) {
  const client = server.nobody();
  await client.get(page);
  return client;
}

test("the first link makes one instructor, and no secret is stored as it is", async (t) => {
  const server = await Server.started(t);
  const outdated = new URL(server.setup).pathname;
  await server.restart();
  const link = new URL(server.setup).pathname;
  assert.equal((await server.nobody().get(outdated)).status, 404);
  const [first, second] = [await visitor(server, link), await visitor(server, link)];
  const anonymous = first.cookies.get("grader_session");
  assert.match(alertIn(await first.post(link, { login: "one", password: "short" })), /8 to 256/);
  const replies = await Promise.all([first.post(link, { login: "one", password }), second.post(link, { login: "two", password })]);
  assert.deepEqual(replies.map((reply) => reply.status).sort(), [303, 404]);
  const winner = replies[0].status === 303 ? first : second;
  assert.match(replies.find((reply) => reply.status === 303).headers["set-cookie"][0], /; HttpOnly; SameSite=Lax$/);
  assert.notEqual(winner.cookies.get("grader_session"), anonymous);

  const kim = await server.user("kim");
  assert.match(server.sql("SELECT password FROM users")[0].password, /^\$argon2id\$/);
  const files = server.database ? [] : ["grader.db", "grader.db-wal"];
  const rows = JSON.stringify(server.sql("SELECT * FROM users, tokens"));
  const stored = Buffer.concat([Buffer.from(rows), ...files.map((name) => fs.readFileSync(path.join(server.data, name)))]);
  for (const word of [password, kim.password, kim.token.slice(7), winner.cookies.get("grader_session"), link.slice(7)]) assert.ok(!stored.includes(word), word);
  for (const name of ["", ...files]) assert.equal(fs.statSync(path.join(server.data, name)).mode & 0o077, 0);
  await server.restart();
  assert.equal(server.setup, null);
  assert.equal((await winner.get("/manage")).status, 200);
});

test("a roster, a join code, and resetting a password", async (t) => {
  const server = await Server.started(t);
  const teacher = await server.user("teacher", "instructor");
  const roster = (content) => teacher.accept("/manage/roster", { roster: { name: "명단.csv", content } });
  const links = linksIn(await roster(Buffer.from("\ufeffClass list\r\n학번\t이름\r\n00812\t김하나\r\n813\t=1+1\r\n", "utf16le")));
  assert.equal(links.length, 2);
  assert.equal(linksIn(await roster("id,name\n812,김하나\n814,Third\n")).length, 1);
  await assert.rejects(roster("id,name\n1,A\n1,B\n"), /명단.csv:3: 1 is also on line 2/);
  assert.match((await teacher.get("/manage/gradebook/all/grades.csv")).text, /\n813,'=1\+1,/);

  const hana = Object.assign(await visitor(server, links[0]), { login: "00812" });
  assert.match(alertIn(await hana.post(links[0], { password, confirmation: "another one" })), /differ/);
  await hana.act(links[0], { password });
  assert.equal((await hana.read("/me")).name, "김하나");
  assert.equal((await server.nobody().get(links[0])).status, 404);
  await hana.get("/account");
  const token = (await hana.post("/account/token")).text.match(/GRADER_TOKEN=(\w+)/)[1];
  const script = Object.assign(server.nobody(), { token });
  const events = await script.events();
  const [fresh] = linksIn(await teacher.post("/manage/people/2/reset"));
  await eventually(() => events.ended);
  for (const client of [hana, script]) assert.equal((await client.get("/api/v1/me")).status, 401);
  await assert.rejects(hana.loggedIn(password), /password is wrong/);
  await (await visitor(server, fresh)).act(fresh, { password: password.normalize("NFD") });
  const [here, there] = [await hana.loggedIn(password), await hana.loggedIn(password)];
  assert.match(alertIn(await here.post("/account/password", { current: "not this one", password })), /current password/);
  await here.act("/account/password", { current: password, password: "a new password" });
  assert.deepEqual([(await here.get("/account")).status, (await there.get("/account")).status], [200, 303]);
  await teacher.act("/manage/people/2", { name: "김하나" });
  assert.equal((await here.get("/account")).status, 303);
  await assert.rejects(hana.loggedIn("a new password"), /password is wrong/);

  const join = async (code, login) => (await visitor(server, "/join")).post("/join", { code, login, name: "N", password, role: "instructor" });
  assert.match(alertIn(await join("", "new")), /not the join code/);
  await teacher.act("/manage/join-code");
  const code = (await teacher.get("/manage/people")).text.match(/id="code" class="code">([^<]+)/)[1];
  assert.match(alertIn(await join(code, "0813")), /already an account/);
  assert.match(alertIn(await join(code, "TEACHER")), /already an account/);
  assert.equal((await join(` ${code.toUpperCase().replaceAll("-", " ")}`, "new")).status, 303);
  assert.deepEqual(server.sql("SELECT role FROM users WHERE login = 'new'"), [{ role: "student" }]);
  await teacher.get("/manage/gradebook/all");
  assert.match(alertIn(await teacher.post("/manage/people/5", { login: "813", name: "N", active: "on" })), /already an account/);
  await teacher.act("/manage/people/5", { login: "815", name: "N", active: "on" });
  assert.deepEqual((await teacher.get("/manage/gradebook/all")).text.match(/(?<=class="faint">)\w+(?=<\/small>)/g), ["813", "814", "815"]);
  await teacher.act("/manage/join-code", { action: "off" });
  assert.match(alertIn(await join(code, "newer")), /not the join code/);
});

test("an account that was switched off has no token and no link when it is switched on", async (t) => {
  const server = await Server.started(t);
  const [teacher, kim] = [await server.user("teacher", "instructor"), await server.user("kim")];
  const [link] = linksIn(await teacher.post("/manage/people", { login: "lee", name: "Lee" }));
  assert.equal((await server.nobody().get(link)).status, 200);
  for (const id of [2, 3]) for (const state of [{}, { active: "on" }]) await teacher.act(`/manage/people/${id}`, { name: "N", ...state });
  assert.deepEqual([(await kim.get("/api/v1/me")).status, (await server.nobody().get(link)).status], [401, 404]);
  await kim.loggedIn();
  await teacher.act("/manage/people/2", { name: "N" });
  assert.match((await server.grader(["user", "reset", "kim", "--data", server.data])).err, /kim was switched off, and is now switched on/);
});

test("guessing is limited, without shutting a shared address out", async (t) => {
  const server = await Server.started(t, { settings: "server: {failed_logins: 2}", flags: ["--url", "https://judge.test"] });
  const [kim, lee] = [await server.user("kim"), await server.user("lee")];
  const logIn = async (login, word, address = "192.0.2.1", next = "") =>
    (await visitor(server, "/login")).post("/login", { login, password: word, next }, { "X-Forwarded-For": `198.51.100.${Math.floor(Math.random() * 250)}, ${address}` });
  for (const status of [400, 400, 429]) assert.equal((await logIn("kim", "guess")).status, status);
  assert.ok((await logIn("KIM", kim.password)).headers["retry-after"] > 0);
  const elsewhere = await logIn("kim", kim.password, "192.0.2.2", "//elsewhere.test");
  assert.equal(elsewhere.headers.location, "/");
  assert.match(elsewhere.headers["set-cookie"][0], /^__Host-grader_session=.*; Secure$/);
  for (let i = 0; i < 20; ++i) await logIn(`sprayed${i}`, "guess");
  assert.deepEqual([(await logIn("other", "guess")).status, (await logIn("other", "guess")).status], [400, 429]);
  assert.equal((await logIn("lee", lee.password, "192.0.2.1", "/problems/larger")).headers.location, "/problems/larger");
});

test("grader user", async (t) => {
  const server = new Server(t);
  const user = (...words) => server.grader(["user", ...words, "--data", server.data, "--format", "json"]);
  if (!server.database) {
    assert.match((await user("list")).err, /holds no server's data/);
    assert.match((await server.grader(["backup", "--data", "mistyped", "--out", "copy.db"])).err, /holds no server's data/);
    assert.match((await server.grader(["user", "add", "kim", "--data", "mistyped"])).err, /new data was made there/);
    assert.match((await server.grader(["backup", "--data", "mistyped", "--out", "copy.db"])).err, /no problems and no submissions/);
  }
  const [kim] = await Promise.all(["kim", "lee", "park"].map((login) => server.user(login)));
  assert.match((await user("add", "Kim")).err, /already an account/);
  assert.equal((await user("add", "a\x1bb")).status, 2);
  await server.start();
  const { password: fresh } = JSON.parse((await user("reset", "kim")).out);
  assert.equal((await kim.get("/api/v1/me")).status, 401);
  await kim.loggedIn(fresh);
  assert.deepEqual(JSON.parse((await user("list")).out).users.map(({ name }) => name), ["kim", "lee", "park"]);
});
