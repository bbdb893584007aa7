const assert = require("node:assert/strict");
const http = require("node:http");
const { test } = require("node:test");
const { button, checkPage, launch, link, logIn, openPage } = require("./browser.cjs");
const { alertIn } = require("./client.cjs");
const { Provider, listen, newKey, spoiled } = require("./provider.cjs");
const { Server, isFull } = require("./rig.cjs");

async function school(t, settings = { makes_accounts: "on" }) {
  const server = await Server.started(t, { problems: [] });
  const provider = await Provider.started(t);
  const teacher = await server.user("teacher", "instructor");
  assert.doesNotMatch((await server.nobody().get("/login")).text, /Log in with/);
  await teacher.act("/manage/connections/oidc", { name: "School", issuer: provider.issuer, client_id: provider.clientId, secret: "a:secret", ...settings });
  async function callback(browser, claims, options) {
    const asked = new URL((await browser.get("/sso/1/login?next=/submissions")).headers.location).searchParams;
    const code = JSON.stringify({ token: provider.token({ sub: "1", nonce: asked.get("nonce"), ...claims }, options), challenge: asked.get("code_challenge") });
    return `/sso/callback?${new URLSearchParams({ code, state: asked.get("state") })}`;
  }
  async function signOn(claims, options, browser = server.nobody()) {
    const reply = await browser.get(await callback(browser, claims, options));
    return { browser, reply, next: reply.headers.location, login: (await browser.get("/api/v1/me")).json.login };
  }
  return { server, provider, teacher, callback, signOn };
}

test("a token or a state that is not in order logs nobody in", async (t) => {
  const { server, provider, callback, signOn } = await school(t);
  for (const [claims, options, words] of spoiled) {
    const { reply, login } = await signOn(claims, options);
    assert.deepEqual([reply.status, login], [403, undefined]);
    assert.match(alertIn(reply), words);
  }
  assert.equal(server.sql("SELECT * FROM users").length, 1);
  const browser = server.nobody();
  const address = await callback(browser, { email: "kim@example.edu" });
  const copy = Object.assign(server.nobody(), { cookies: new Map(browser.cookies) });
  assert.match(alertIn(await server.nobody().get(address)), /state is unknown/);
  assert.match(alertIn(await browser.get(`${address}x`)), /state is unknown/);
  assert.equal((await browser.get(address)).headers.location, "/submissions");
  assert.match(alertIn(await copy.get(address)), /state is unknown/);

  await t.test("a new key is fetched, and the old one then fails", async () => {
    const old = provider.key;
    provider.key = newKey();
    assert.equal((await signOn({})).login, "kim@example.edu");
    assert.match(alertIn((await signOn({}, { key: old, header: { kid: old.kid } })).reply), /wrong signature/);
  });

  await t.test("a provider that fails is named, and no redirect is followed", async () => {
    let calls = 0;
    const elsewhere = await listen(t, () => [200, { calls: ++calls }]);
    for (const [fault, words] of [[[500, "down"], /School answered with status 500: down/], [[200, "<html>"], /faulty answer/], [[307, "", { Location: `http://127.0.0.1:${elsewhere}/` }], /status 307/]]) {
      provider.faults["/token"] = () => fault;
      const { reply } = await signOn({});
      assert.equal(reply.status, 502);
      assert.match(alertIn(reply), words);
    }
    assert.equal(calls, 0);
  });

  await t.test("one that hangs holds up nobody else", { skip: !isFull && "only under --full" }, async () => {
    provider.faults["/token"] = () => new Promise(() => {});
    const waiting = Promise.all([1, 2, 3, 4, 5].map(() => signOn({})));
    const other = (await server.user("lee")).loggedIn();
    assert.equal((await Promise.race([other, waiting])).login, "lee");
    for (const { reply } of await waiting) assert.match(alertIn(reply), /School does not answer/);
  });
});

test("an identity joins an account only by a verified address or its owner's login", async (t) => {
  const { server, teacher, signOn } = await school(t);
  const kim = await server.user("kim@example.edu");
  await server.user("boss@example.edu", "instructor");
  for (const claims of [{ email: kim.login }, { email: kim.login, email_verified: false }, { preferred_username: "teacher" }, { email: "boss@example.edu", email_verified: true }]) {
    const { login, next } = await signOn(claims);
    assert.equal(login, undefined);
    assert.match(next, /^\/connect\//);
  }
  assert.equal((await signOn({ email: "KIM@example.edu", email_verified: true })).login, kim.login);
  assert.equal((await signOn({ email: "changed@example.edu" })).login, kim.login);
  assert.match((await signOn({ sub: "heir", email: kim.login, email_verified: true })).login, /^kim@example.edu-\w{4}$/);
  // Whoever claims an address first does not catch its owner.
  await signOn({ sub: "squatter", email: "lee@example.edu" });
  assert.notEqual((await signOn({ sub: "lee", email: "lee@example.edu", email_verified: true })).login, "lee@example.edu");

  const { browser, next } = await signOn({ sub: "t", preferred_username: "teacher" });
  const victim = await teacher.loggedIn();
  assert.equal((await victim.post(next, { account: "own" })).status, 404);
  await browser.get(next);
  assert.equal((await browser.post(next, { account: "own" })).status, 403);
  await browser.act("/login", { login: "teacher", password: teacher.password });
  await browser.get(next);
  assert.equal(await browser.act(next, { account: "own" }), "/submissions");
  assert.equal((await signOn({ sub: "t" })).login, "teacher");

  await teacher.act("/manage/people/2", { name: "Kim" });
  assert.match(alertIn((await signOn({})).reply), /is switched off/);
  await teacher.act("/manage/people/1/disconnect");
  assert.notEqual((await signOn({ sub: "t" })).login, "teacher");
});

test("by default a stranger gets no account, and a provider's addresses must be its own", async (t) => {
  const { server, provider, teacher, signOn } = await school(t, {});
  const { browser, next } = await signOn({ email: "new@example.edu", email_verified: true });
  assert.doesNotMatch((await browser.get(next)).text, /new account/);
  assert.equal((await browser.post(next, { account: "new" })).status, 403);
  assert.equal(server.sql("SELECT * FROM users").length, 1);
  assert.doesNotMatch((await teacher.get("/manage/connections/1")).text, /a:secret/);

  const add = async (issuer) => alertIn(await teacher.post("/manage/connections/oidc", { name: "Other", issuer, client_id: "2" }));
  assert.match(await add("ftp://127.0.0.1/"), /starts with https/);
  const other = await Provider.started(t);
  other.faults["/.well-known/openid-configuration"] = () => [200, { ...other.configuration, issuer: provider.issuer }];
  assert.match(await add(other.issuer), /names another issuer/);
});

test("Chromium logs in through oidc-provider", async (t) => {
  const server = await Server.started(t, { problems: [] });
  const listener = http.createServer();
  await new Promise((resume) => listener.listen(0, "127.0.0.1", resume));
  t.after(() => listener.close().closeAllConnections());
  const issuer = `http://localhost:${listener.address().port}`;
  const { default: RealProvider } = await import("oidc-provider");
  const provider = new RealProvider(issuer, {
    clients: [{ client_id: "grader", client_secret: "a secret: 100%", redirect_uris: [`${server.url}/sso/callback`] }],
    jwks: { keys: [newKey().privateKey.export({ format: "jwk" })] },
    cookies: { keys: ["of this test"] },
    claims: { email: ["email", "email_verified"], profile: ["name"] },
    findAccount: (_, id) => ({ accountId: id, claims: () => ({ sub: id, name: "김하늘", email: `${id}@example.edu`, email_verified: true }) }),
  });
  listener.on("request", provider.callback());

  const browser = await launch(t);
  const teacher = await openPage(browser, server);
  await logIn(teacher, await server.user("teacher", "instructor"));
  await teacher.goto("/manage/connections");
  await link(teacher, "Add a provider").click();
  for (const [name, text] of Object.entries({ name: "School", issuer, client_id: "grader", secret: "a secret: 100%" })) await teacher.fill(`[name=${name}]`, text);
  await teacher.check("[name=makes_accounts]");
  await checkPage(teacher);
  await button(teacher, "Save").click();
  await link(teacher, "School").waitFor();
  await checkPage(teacher);

  const page = await openPage(browser, server);
  await page.route((url) => !["localhost", "127.0.0.1"].includes(url.hostname), (route) => route.abort()); // its pages name a font
  await page.goto("/submissions");
  await link(page, "Log in with School").click();
  await page.fill("[name=login]", "kim");
  await page.fill("[name=password]", "any");
  await button(page, "Sign-in").click();
  await button(page, "Continue").click();
  await page.waitForURL("/submissions");
  assert.equal(await page.locator(".me").textContent(), "김하늘");
});
