// The files in integrations/, with the real programs that read them.

const assert = require("node:assert/strict");
const { execFileSync, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const net = require("node:net");
const path = require("node:path");
const { test } = require("node:test");
const { Server, eventually, isFull, right, source } = require("./rig.cjs");

const skip = !isFull && "scripts/test --full installs the program that it needs";
const example = (name) => fs.readFileSync(path.join(source, "integrations", name), "utf8");

async function freePort() {
  const holder = net.createServer();
  await new Promise((resume) => holder.listen(0, "127.0.0.1", resume));
  const { port } = holder.address();
  await new Promise((resume) => holder.close(resume));
  return port;
}

test("behind the example nginx, with TLS", { skip }, async (t) => {
  const [plain, secure] = [await freePort(), await freePort()];
  const url = `https://127.0.0.1:${secure}`;
  const server = await Server.started(t, { flags: ["--url", url] });
  const kim = await server.user("kim");
  const request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  await server.spawn(["openssl", ...request.split(" ")]).ended;
  const site = example("nginx.conf")
    .replaceAll("/etc/letsencrypt/live/judge.example.edu", server.folder)
    .replace("listen 80", `listen 127.0.0.1:${plain}`)
    .replace("listen 443", `listen 127.0.0.1:${secure}`)
    .replaceAll("127.0.0.1:8080", `127.0.0.1:${server.port}`);
  const temporaries = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`).join("");
  const settings = server.write("nginx.conf", `daemon off; master_process off; pid pid; events {} http { access_log off; ${temporaries}\n${site}}`);
  // A copy, since the server's user may not reach the folder that it was unpacked in.
  const program = path.join(server.folder, "nginx");
  fs.copyFileSync(execFileSync("sh", ["-c", "command -v nginx"], { encoding: "utf8" }).trim(), program);
  const nginx = server.spawn([program, "-p", server.folder, "-c", settings, "-e", "stderr"]);
  t.after(() => nginx.kill());
  const variables = { GRADER_TOKEN: kim.token, CURL_CA_BUNDLE: "fullchain.pem" };
  const curl = (route) => server.spawn(["curl", "-siN", "-H", `Authorization: Bearer ${kim.token}`, url + route], variables);
  await eventually(async () => /Strict-Transport-Security/i.test((await curl("/healthz").ended).out) || assert.equal(nginx.exitCode, null, nginx.err));
  assert.match((await curl("/metrics").ended).out, /^HTTP\/2 404/);
  const events = curl("/api/v1/events");
  t.after(() => events.kill());
  await eventually(() => events.out.includes("retry:"));
  const words = ["submit", "--server", url, "larger", server.write("main.py", `${"#".repeat(900_000)}\n${right}`)];
  assert.match((await server.grader(words, { GRADER_TOKEN: kim.token })).err, /certificate/);
  assert.equal((await server.grader(words, { ...variables, CURL_CA_BUNDLE: path.join(server.folder, "fullchain.pem") })).status, 0);
  await eventually(() => events.out.includes("event: submission"));
});

test("systemd finds no fault in the unit", { skip }, (t) => {
  const server = new Server(t);
  const unit = server.write("grader.service", example("grader.service").replace("/usr/bin/grader", server.program));
  const { status, stderr } = spawnSync("systemd-analyze", ["verify", unit], { encoding: "utf8" });
  assert.deepEqual([status, stderr], [0, ""]);
});

test("promtool finds no fault in the metrics", { skip }, async (t) => {
  const server = await Server.started(t);
  await (await server.user("kim")).judged(right);
  assert.equal(await server.metric("grader_submissions_total"), 1);
  execFileSync("promtool", ["check", "metrics"], { input: (await server.nobody().get("/metrics")).text });
});
