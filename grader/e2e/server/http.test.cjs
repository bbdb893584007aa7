const assert = require("node:assert/strict");
const net = require("node:net");
const { test } = require("node:test");
const { Server, eventually, right } = require("./rig.cjs");

/** A connection whose `text` is all that it has received. */
function open(server, start = "") {
  const socket = Object.assign(net.connect(server.port, "127.0.0.1"), { text: "" });
  socket.on("data", (piece) => (socket.text += piece)).on("error", () => {});
  socket.ended = new Promise((resume) => socket.on("close", () => resume(socket.text)));
  socket.write(start);
  return socket;
}

const statuses = (text) => Array.from(text.matchAll(/HTTP\/1\.1 (\d+)/g), (match) => Number(match[1]));

test("the forms that a request can take", async (t) => {
  const server = await Server.started(t);
  const { token } = await server.user("kim");
  const post = `POST /api/v1/submissions HTTP/1.1\r\nConnection: close\r\nAuthorization: Bearer ${token}\r\n`;
  const body = JSON.stringify({ problem: "larger", filename: "main.py", source: right });
  const chunk = (text) => `${text.length.toString(16)}\r\n${text}\r\n`;
  for (const [request, expected] of [
    ["GET /healthz HTTP/1.1\r\n\r\nHEAD /nothing HTTP/1.1\r\n\r\nGET /healthz HTTP/1.0\r\n\r\n", [200, 404, 200]],
    [`${post}Transfer-Encoding: chunked\r\n\r\n${chunk(body.slice(0, 9))}${chunk(body.slice(9))}0\r\n\r\n`, [202]],
    [`${post}Transfer-Encoding: chunked\r\n\r\n${chunk("#".repeat(1 << 20)).repeat(5)}`, [413]],
    [`${post}Transfer-Encoding: chunked\r\nContent-Length: 5\r\n\r\n0\r\n\r\n`, [400]],
    [`${post}Transfer-Encoding: gzip\r\n\r\nGET /healthz HTTP/1.1\r\n\r\n`, [400]],
    [`${post}Content-Length: 99999999999\r\nExpect: 100-continue\r\n\r\n`, [413]],
    ["POST /manage/upload HTTP/1.1\r\nContent-Length: 9999999\r\n\r\n", [401]],
    ["POST /login HTTP/1.1\r\nContent-Length: 99999\r\n\r\n", [413]],
    [`GET / HTTP/1.1\r\nX: ${"x".repeat(20_000)}\r\n\r\n`, [431]],
    ["\x16\x03\x01 no request\r\n\r\n", [400]],
    ["GET /login?next=%FF%00 HTTP/1.0\r\n\r\n", [400]],
    ["GET /assets/a/../pages/frame.html HTTP/1.0\r\n\r\n", [404]],
  ]) {
    assert.deepEqual(statuses(await open(server, request).ended), expected, request.slice(0, 200));
  }
  const patient = open(server, `${post}Content-Length: ${body.length}\r\nExpect: 100-continue\r\n\r\n`);
  await eventually(() => patient.text);
  patient.write(body);
  assert.deepEqual(statuses(await patient.ended), [100, 202]);
  assert.equal((await server.nobody().get("/locale/ko?next=/%0D%0AX:%201")).headers.location, "/");
});

test("a slow connection is cut off", async (t) => {
  const server = await Server.started(t, { settings: "server: {patience: 500ms}" });
  const slow = [open(server, "GET / HTTP/1.1\r\nX: "), open(server, "POST /login HTTP/1.1\r\nContent-Length: 60000\r\n\r\n")];
  const dripping = setInterval(() => slow.forEach((socket) => socket.write("x")), 100);
  t.after(() => clearInterval(dripping));
  assert.deepEqual((await Promise.all([...slow, open(server)].map((socket) => socket.ended))).map(statuses), [[408], [408], []]);
});

test("replies that nobody reads do not pile up", async (t) => {
  const server = await Server.started(t, { settings: "server: {upload: 1MiB, patience: 900s}", flags: ["--workers", "0"] });
  const kim = await server.user("kim");
  const id = await kim.submit('"'.repeat(1 << 20));
  const request = `GET /submissions/${id} HTTP/1.1\r\nAuthorization: Bearer ${kim.token}\r\n\r\n`;
  const stalled = Array.from({ length: 60 }, () => open(server, request).pause());
  t.after(() => stalled.forEach((socket) => socket.destroy()));
  await eventually(async () => (await server.metric("grader_http_request_seconds_count")) > 60 && (await server.metric("grader_connections")) < 50);
  assert.equal((await kim.get(`/submissions/${id}`)).status, 200);
});

test("silent connections make way for others, and one user has only a few streams", async (t) => {
  const server = await Server.started(t, { settings: "server: {connections: 20, patience: 900s}" });
  const kim = await server.user("kim");
  const streams = [];
  for (let i = 0; i < 10; ++i) streams.push(await kim.events());
  await eventually(() => streams[0].ended && streams[1].ended);
  const silent = Array.from({ length: 60 }, () => open(server, "GET /"));
  await eventually(() => silent.filter((socket) => socket.destroyed).length >= 48);
  assert.equal((await kim.judged(right)).verdict, "AC");
  await eventually(() => streams[9].length > 0);
  assert.equal(await server.metric("grader_event_streams"), 8);
  for (const stream of streams) stream.close();
  await eventually(async () => (await server.metric("grader_event_streams")) === 0);
});
