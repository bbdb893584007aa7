// A program that calls the Jobe and Judge0 APIs.

const assert = require("node:assert/strict");
const { eventually } = require("./rig.cjs");

const base64 = (bytes) => Buffer.from(bytes).toString("base64");

class Caller {
  static async of(server, login = "caller") {
    return Object.assign(new Caller(), { server, token: (await server.user(login, "client")).token });
  }

  at(server) {
    return Object.assign(new Caller(), this, { server });
  }

  #send(method, path, header, json) {
    return this.server.nobody().request(method, path, json && JSON.stringify(json), { [header]: this.token, "Content-Type": "application/json" });
  }

  jobe(method, path, json) {
    return this.#send(method, `/jobe/index.php/restapi${path}`, "X-API-KEY", json);
  }

  judge0(method, path, json) {
    return this.#send(method, `/judge0${path}`, "X-Auth-Token", json);
  }

  /** Through Jobe's API. */
  async run(language_id, sourcecode, more = {}) {
    const reply = await this.jobe("POST", "/runs/", { run_spec: { language_id, sourcecode, ...more } });
    assert.equal(reply.status, 200, reply.text);
    return reply.json;
  }

  /** Through Judge0's. */
  async submit(language_id, source_code, more = {}, query = "wait=true&fields=*") {
    const reply = await this.judge0("POST", `/submissions?${query}`, { language_id, source_code, ...more });
    assert.equal(reply.status, 201, reply.text);
    return reply.json;
  }

  /** Their results, once all have ended. */
  async batch(submissions) {
    const tokens = (await this.judge0("POST", "/submissions/batch", { submissions })).json.map(({ token }) => token);
    return eventually(async () => {
      const all = (await this.judge0("GET", `/submissions/batch?tokens=${tokens}`)).json.submissions;
      return all.every(({ status }) => status.id > 2) && all;
    });
  }
}

module.exports = { Caller, base64 };
