// One user of a server, with a token or with cookies. Every reply of the API that any test gets is
// checked against the OpenAPI file.

const assert = require("node:assert/strict");
const http = require("node:http");
const { checkReply } = require("./contract.cjs");

class Client {
  constructor(server) {
    this.server = server;
    this.cookies = new Map();
    this.headers = {};
  }

  /** The same user, at another replica. */
  at(server) {
    return Object.assign(new Client(server), this, { server });
  }

  #open(method, path, headers, body) {
    const all = { ...this.headers, ...headers };
    if (this.token) all.Authorization ??= `Bearer ${this.token}`;
    if (this.cookies.size > 0) all.Cookie = Array.from(this.cookies, (pair) => pair.join("=")).join("; ");
    return new Promise((resume, fail) => {
      const options = { host: "127.0.0.1", port: this.server.port, method, path, headers: all, agent: false };
      http.request(options, resume).on("error", fail).end(body);
    });
  }

  async request(method, path, body, headers = {}) {
    const response = await this.#open(method, path, headers, body);
    const pieces = [];
    const isStream = response.headers["content-type"] === "text/event-stream";
    if (isStream) response.destroy();
    else for await (const piece of response) pieces.push(piece);
    for (const cookie of response.headers["set-cookie"] ?? []) this.cookies.set(...cookie.split(";")[0].split("="));
    const bytes = Buffer.concat(pieces);
    const reply = { status: response.statusCode, headers: response.headers, bytes, text: bytes.toString() };
    if (reply.headers["content-type"] === "application/json" && method !== "HEAD") reply.json = JSON.parse(reply.text);
    if (path.startsWith("/api/") && method !== "HEAD") checkReply(method, path, reply);
    this.csrf = reply.text.match(/name="csrf" content="(\w+)"/)?.[1] ?? this.csrf;
    return reply;
  }

  get(path) {
    return this.request("GET", path);
  }

  /** The JSON of a call of the API that must succeed. */
  async read(path) {
    const reply = await this.get(`/api/v1${path}`);
    assert.equal(reply.status, 200, reply.text);
    return reply.json;
  }

  send(method, path, json) {
    return this.request(method, `/api/v1${path}`, JSON.stringify(json), { "Content-Type": "application/json", "X-CSRF-Token": this.csrf ?? "" });
  }

  /** A field is text, a list of texts, or a file as `{name, content}`. */
  async post(path, fields = {}, headers = {}) {
    const form = new FormData();
    for (const [key, values] of Object.entries({ csrf: this.csrf ?? "", ...fields })) {
      for (const value of [values].flat()) {
        if (value.name) form.append(key, new Blob([value.content]), value.name);
        else form.append(key, value);
      }
    }
    const encoded = new Response(form);
    const type = { "Content-Type": encoded.headers.get("content-type") };
    return this.request("POST", path, Buffer.from(await encoded.arrayBuffer()), { ...type, ...headers });
  }

  /** A form that must succeed. Returns where it leads. */
  async act(path, fields) {
    const reply = await this.post(path, fields);
    assert.equal(reply.status, 303, alertIn(reply));
    return reply.headers.location;
  }

  /** Sends a roster or a gradebook, and agrees to its preview with those changes. */
  async accept(path, fields, changes = {}) {
    const preview = await this.post(path, fields);
    assert.equal(preview.status, 200, alertIn(preview));
    return this.post(path, { ...formIn(preview, path), ...changes, action: "apply" });
  }

  /** Another client, with a session in place of the token. */
  async loggedIn(password = this.password) {
    const browser = Object.assign(new Client(this.server), { login: this.login, password });
    await browser.get("/login");
    await browser.act("/login", { login: this.login, password });
    await browser.get("/account");
    return browser;
  }

  async submit(source, more = {}) {
    const reply = await this.send("POST", "/submissions", { problem: "larger", filename: "main.py", source, ...more });
    assert.equal(reply.status, 202, reply.text);
    return reply.json.id;
  }

  /** Its state once it is done, and explained if `explained`. */
  async outcome(id, explained = false) {
    for (const end = Date.now() + 600_000; Date.now() < end; ) {
      const state = await this.read(`/submissions/${id}`);
      if (state.status === "done" && !(explained && state.explaining)) return state;
      await new Promise((resume) => setTimeout(resume, 25));
    }
    assert.fail(`submission ${id} never ended`);
  }

  async judged(source, more) {
    return this.outcome(await this.submit(source, more), true);
  }

  /** Saves an assignment file, and returns its number. */
  async assign(definition, id = "new") {
    return Number((await this.act(`/manage/assignments/${id}`, { definition })).split("/").pop());
  }

  /** The rows of grades.csv, by id, each by heading. No cell may hold a comma before `notes`. */
  async grades(assignment) {
    const { text } = await this.get(`/manage/gradebook/${assignment}/grades.csv`);
    const [headings, ...rows] = text.trim().split(/\r?\n/).map((line) => line.split(","));
    return Object.fromEntries(rows.map((row) => [row[0], Object.fromEntries(headings.map((name, i) => [name, row[i]]))]));
  }

  /** A list that fills with `{event, data}`, and has `ended` once the server hangs up. */
  async events(query = "") {
    const response = await this.#open("GET", `/api/v1/events${query}`);
    const events = Object.assign([], { close: () => response.destroy() });
    let text = "";
    response.on("data", (piece) => {
      const blocks = (text + piece).split("\n\n");
      text = blocks.pop();
      for (const [, event, data] of blocks.join("\n").matchAll(/event: (.*)\ndata: (.*)/g)) {
        events.push({ event, data: JSON.parse(data) });
      }
    });
    response.on("error", () => {}).on("close", () => (events.ended = true));
    return events;
  }
}

/** The words of a page's error. */
function alertIn(reply) {
  return (reply.text.match(/role="alert">([^<]*)/)?.[1] ?? "").replaceAll("&apos;", "'");
}

const unescaped = (html) => html.replace(/&(lt|gt|quot|apos|amp);/g, (_, name) => ({ lt: "<", gt: ">", quot: '"', apos: "'", amp: "&" })[name]);

/** What a browser would send from the fields of a page's form with that action, or with none. */
function formIn(reply, action) {
  const start = reply.text.indexOf(`action="${action}"`);
  // A form with no action is sent to its own page.
  const own = reply.text.search(/<form method="post"(?![^>]* action=)/);
  assert.ok(start >= 0 || own >= 0, `no form for ${action}`);
  const html = reply.text.slice(start >= 0 ? start : own).split("</form>")[0];
  const fields = {};
  const add = (name, value) => (fields[unescaped(name)] ??= []).push(unescaped(value));
  for (const [tag, name] of html.matchAll(/<input[^>]* name="([^"]*)"[^>]*>/g)) {
    const isBox = tag.includes('type="checkbox"');
    if (!isBox || tag.includes(" checked")) add(name, tag.match(/ value="([^"]*)"/)?.[1] ?? (isBox ? "on" : ""));
  }
  for (const [, name, options] of html.matchAll(/<select name="([^"]*)"([^]*?)<\/select>/g)) {
    add(name, (options.match(/value="([^"]*)" selected/) ?? options.match(/value="([^"]*)"/))[1]);
  }
  for (const [, name, text] of html.matchAll(/<textarea name="([^"]*)"[^>]*>\n?([^<]*)/g)) add(name, text);
  return fields;
}

/** The paths of the links for choosing a password. */
const linksIn = (reply) => Array.from(reply.text.matchAll(/<code id="link-\d+">http:\/\/[^/]+([^<]+)/g), (match) => match[1]);

module.exports = { Client, alertIn, formIn, linksIn };
