// A stand-in for a provider of OpenID Connect, and for a learning platform, on loopback. Unlike a
// real one, it signs whatever a test asks it to, and fails when told.

const assert = require("node:assert/strict");
const { createHash, createHmac, createPublicKey, generateKeyPairSync, randomUUID, sign: signBytes, verify } = require("node:crypto");
const http = require("node:http");

const lti = (name, family = "") => `https://purl.imsglobal.org/spec/lti${family}/claim/${name}`;
const role = (name) => `http://purl.imsglobal.org/vocab/lis/v2/membership#${name}`;
const encoded = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
const decoded = (part) => JSON.parse(Buffer.from(part, "base64url"));
const seconds = () => Math.floor(Date.now() / 1000);
const newKey = () => ({ kid: randomUUID(), ...generateKeyPairSync("rsa", { modulusLength: 2048 }) });

/** Listens until the test ends. `answer` gets each request with its `body`, and returns `[status, body, headers]`. */
async function listen(t, answer) {
  const server = http.createServer(async (request, response) => {
    request.body = "";
    for await (const piece of request) request.body += piece;
    const [status, body = "", headers = {}] = await answer(request);
    const type = typeof body === "string" ? "text/html" : "application/json";
    response.writeHead(status, { "Content-Type": type, ...headers }).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await new Promise((resume) => server.listen(0, "127.0.0.1", resume));
  t.after(() => server.close().closeAllConnections());
  return server.address().port;
}

class Provider {
  /** With the host `localhost`, a browser takes it for another site than the server. */
  static async started(t, host = "127.0.0.1") {
    const own = Object.assign(new this(), { key: newKey(), clientId: "the client", calls: [], faults: {} });
    const port = await listen(t, async (request) => {
      const url = new URL(request.url, own.issuer);
      own.calls.push({ path: url.pathname, body: request.body, at: Date.now() });
      return (await own.faults[url.pathname]?.(request)) ?? own.answer(url, request);
    });
    return Object.assign(own, { issuer: `http://${host}:${port}` });
  }

  /** `header` and `key` are for spoiling it. */
  token(claims, { header = {}, key = this.key } = {}) {
    const all = { iss: this.issuer, aud: this.clientId, iat: seconds(), exp: seconds() + 300, ...claims };
    const text = `${encoded({ alg: "RS256", kid: this.key.kid, ...header })}.${encoded(all)}`;
    if (header.alg === "none") return `${text}.`;
    const secret = key.publicKey.export({ type: "spki", format: "pem" });
    const signature = header.alg === "HS256" ? createHmac("sha256", secret).update(text).digest() : signBytes("sha256", Buffer.from(text), key.privateKey);
    return `${text}.${signature.toString("base64url")}`;
  }

  get configuration() {
    const at = (path) => this.issuer + path;
    return { issuer: this.issuer, authorization_endpoint: at("/auth"), token_endpoint: at("/token"), jwks_uri: at("/keys"), registration_endpoint: at("/register") };
  }

  answer(url, request) {
    if (url.pathname === "/.well-known/openid-configuration") return [200, this.configuration];
    if (url.pathname === "/keys") return [200, { keys: [{ ...this.key.publicKey.export({ format: "jwk" }), kid: this.key.kid }] }];
    if (url.pathname !== "/token") return [404];
    const form = new URLSearchParams(request.body);
    const { token, challenge } = JSON.parse(form.get("code"));
    assert.equal(createHash("sha256").update(form.get("code_verifier")).digest("base64url"), challenge);
    assert.equal(request.headers.authorization, `Basic ${Buffer.from("the%20client:a%3Asecret").toString("base64")}`);
    return [200, { id_token: token }];
  }
}

/** Each way to spoil a token, as claims and as options of `token`, with the words of its refusal. */
const spoiled = [
  [{}, { key: newKey() }, /wrong signature/],
  [{}, { header: { alg: "none" } }, /algorithm 'none'/],
  [{}, { header: { alg: "HS256" } }, /algorithm 'HS256'/],
  [{ aud: "another" }, {}, /another audience/],
  [{ aud: ["the client", "another"], azp: "another" }, {}, /another audience/],
  [{ iss: "https://other.example" }, {}, /another issuer/],
  [{ exp: seconds() - 600 }, {}, /has expired/],
  [{ exp: undefined }, {}, /has expired/],
  [{ iat: seconds() + 86400 }, {}, /not valid yet/],
  [{ nonce: "of an earlier login" }, {}, /another login/],
  [{ sub: "" }, {}, /names no user/],
];

class Platform extends Provider {
  cells = new Map();
  members = [];

  /** The claims of a token of the server's, checked against its published keys. */
  async fromTool(token) {
    const [header, payload, signature] = token.split(".");
    const { keys } = (await this.server.nobody().get("/lti/jwks")).json;
    const key = createPublicKey({ key: keys.find(({ kid }) => kid === decoded(header).kid), format: "jwk" });
    assert.ok(verify("sha256", Buffer.from(`${header}.${payload}`), key, Buffer.from(signature, "base64url")));
    return decoded(payload);
  }

  async registerAt(teacher, more = {}) {
    this.server = teacher.server;
    const { authorization_endpoint, token_endpoint, jwks_uri } = this.configuration;
    const addresses = { authorization_url: authorization_endpoint, token_url: token_endpoint, keys_url: jwks_uri };
    await teacher.act("/manage/connections/lti", { name: "The platform", issuer: this.issuer, client_id: this.clientId, ...addresses, ...more });
    return this;
  }

  /** With no `assignment`, it asks for a deep link. */
  claims({ sub, as = "Learner", course = "A", assignment, ...more }) {
    const link = {
      [lti("resource_link")]: { id: `link ${assignment}` },
      [lti("custom")]: { assignment: `${assignment}` },
      [lti("endpoint", "-ags")]: { lineitem: `${this.issuer}/items/${course}${assignment}?type=1` },
    };
    const choice = { [lti("deep_linking_settings", "-dl")]: { deep_link_return_url: `${this.issuer}/return`, accept_types: ["ltiResourceLink"], data: "kept" } };
    return {
      sub,
      name: `Name of ${sub}`,
      email: `${sub}@example.edu`,
      [lti("version")]: "1.3.0",
      [lti("message_type")]: assignment ? "LtiResourceLinkRequest" : "LtiDeepLinkingRequest",
      [lti("deployment_id")]: "7",
      [lti("roles")]: [role(as)],
      [lti("context")]: { id: course, title: `Course ${course} <b>` },
      [lti("namesroleservice", "-nrps")]: { context_memberships_url: `${this.issuer}/roster?page=0` },
      ...(assignment ? link : choice),
      ...more,
    };
  }

  /** The form that the platform would have that browser send. */
  async launchForm(browser, launch, options) {
    const login = await browser.post("/lti/login", { iss: this.issuer, login_hint: "hint" });
    assert.equal(login.status, 302, login.text);
    const asked = new URL(login.headers.location).searchParams;
    return { state: asked.get("state"), id_token: this.token({ nonce: asked.get("nonce"), ...this.claims(launch) }, options) };
  }

  async launch(browser, launch, options) {
    return browser.post("/lti/launch", await this.launchForm(browser, launch, options), { "Sec-Fetch-Site": "cross-site" });
  }

  async answer(url, request) {
    const given = url.searchParams;
    if (url.pathname === "/course") {
      const login = new URLSearchParams({ iss: this.issuer, login_hint: given.get("launch") });
      return [200, `<iframe width=1000 height=700 src="${this.server.url}/lti/login?${login}"></iframe>`];
    }
    if (url.pathname === "/auth") {
      const token = this.token({ nonce: given.get("nonce"), ...this.claims(JSON.parse(given.get("login_hint"))) });
      const fields = `<input name=state value="${given.get("state")}"><input name=id_token value="${token}">`;
      return [200, `<form method=post action="${given.get("redirect_uri")}">${fields}</form><script>document.forms[0].submit()</script>`];
    }
    if (url.pathname === "/return") {
      this.returned = await this.fromTool(new URLSearchParams(request.body).get("JWT"));
      return [200, "Back in the course"];
    }
    if (url.pathname === "/register") {
      assert.equal(request.headers.authorization, "Bearer once");
      this.tool = JSON.parse(request.body);
      return [201, { client_id: this.clientId, "https://purl.imsglobal.org/spec/lti-tool-configuration": { deployment_id: "7" } }];
    }
    if (url.pathname === "/token") {
      const form = new URLSearchParams(request.body);
      const { iss, sub, aud } = await this.fromTool(form.get("client_assertion"));
      assert.deepEqual([iss, sub, aud], [this.clientId, this.clientId, [`${this.issuer}/token`]]);
      return [200, { access_token: form.get("scope"), expires_in: 3600 }];
    }
    if (url.pathname === "/roster") {
      assert.match(request.headers.authorization, /contextmembership.readonly$/);
      const page = Number(given.get("page"));
      const next = `<${this.issuer}/roster?page=0>; rel="first", <${this.issuer}/roster?page=${page + 1}>; rel="next"`;
      return [200, { members: this.members.slice(2 * page, 2 * page + 2) }, 2 * page + 2 < this.members.length ? { Link: next } : {}];
    }
    const column = url.pathname.match(/^\/items\/(\w+)\/scores$/)?.[1];
    if (!column) return super.answer(url, request);
    assert.match(request.headers.authorization, /scope\/score$/);
    assert.deepEqual([request.headers["content-type"], url.search], ["application/vnd.ims.lis.v1.score+json", "?type=1"]);
    const score = JSON.parse(request.body);
    const cell = `${column} ${score.userId}`;
    if (this.cells.get(cell)?.timestamp >= score.timestamp) return [409, "Refusing score with an earlier timestamp"];
    this.cells.set(cell, score);
    return [200];
  }
}

module.exports = { Platform, Provider, listen, lti, newKey, role, spoiled };
