// The files in integrations/, with the real programs that read them.

const assert = require("node:assert/strict");
const { execFileSync, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { Server, eventually, isFull, right, source } = require("./rig.cjs");
const { Nats, copyProgram, freePort } = require("./services.cjs");

const skip = !isFull && "scripts/test --full installs the program that it needs";
const example = (name) => fs.readFileSync(path.join(source, "integrations", name), "utf8");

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
  const nginx = server.spawn([copyProgram("nginx", server.folder), "-p", server.folder, "-c", settings, "-e", "stderr"]);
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

  // A worker reaches both the server and a broker through TLS, and checks both certificates.
  const [certificate, key] = ["fullchain.pem", "privkey.pem"].map((name) => path.join(server.folder, name));
  const nats = await Nats.started(`tls: {cert_file: "${certificate}", key_file: "${key}", ca_file: "${certificate}", verify: true}`);
  t.after(() => nats.stop());
  const broker = (user, ca = `&ca=${certificate}`) => `${nats.url(user).replace("nats:", "tls:")}?cert=${certificate}&key=${key}${ca}`;
  await server.restart(["--url", url, "--workers", "0", "--broker", broker("server")]);
  const token = { GRADER_TOKEN: (await server.user("machine", "worker")).token };
  const work = (address, more) => server.spawn([server.program, "worker", "--server", url, "--broker", address], { ...token, ...more });
  for (const address of [broker("worker", ""), broker("worker").replace("127.0.0.1", "localhost"), broker("worker")]) {
    const { status, err } = await work(address).ended;
    assert.equal(status, 2);
    assert.match(err, address === broker("worker") ? /SSL_CERT_FILE/ : /the broker .*SSL handshake/);
  }
  const worker = work(broker("worker"), { SSL_CERT_FILE: certificate });
  t.after(() => worker.kill());
  assert.equal((await kim.judged(right)).verdict, "AC");
  execFileSync("promtool", ["check", "metrics"], { input: (await server.nobody().get("/metrics")).text });
});

test("systemd finds no fault in the units", { skip }, (t) => {
  const server = new Server(t);
  for (const name of ["grader.service", "grader-worker.service"]) {
    const unit = server.write(name, example(name).replace("/usr/bin/grader", server.program));
    const { status, stderr } = spawnSync("systemd-analyze", ["verify", unit], { encoding: "utf8" });
    assert.deepEqual([status, stderr], [0, ""]);
  }
});

test("promtool finds no fault in the metrics", { skip }, async (t) => {
  const server = await Server.started(t);
  await (await server.user("kim")).judged(right);
  assert.equal(await server.metric("grader_submissions_total"), 1);
  execFileSync("promtool", ["check", "metrics"], { input: (await server.nobody().get("/metrics")).text });
});
