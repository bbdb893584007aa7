const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { chromium } = require("playwright-core");
const { button, checkPage, chromiumPath, link, logIn } = require("./browser.cjs");
const { alertIn, formIn } = require("./client.cjs");
const { Platform, listen, lti, role, spoiled } = require("./provider.cjs");
const { Server, eventually, isFull, ownFolder, right, sleep, wrong } = require("./rig.cjs");

/** The course A has been given the first assignment. */
async function campus(t, { host, first = "problems: [larger]\n", problems } = {}) {
  const server = await Server.started(t, { problems });
  const teacher = await server.user("teacher", "instructor");
  await teacher.assign(`title: First\n${first}`);
  const platform = await (await Platform.started(t, host)).registerAt(teacher);
  assert.match(alertIn(await platform.launch(server.nobody(), { sub: "early", assignment: 1 })), /has not given this assignment/);
  await teacher.act("/manage/courses/1", { assignment: "1" });
  async function student(sub, more = {}) {
    const browser = server.nobody();
    const launch = { sub, assignment: 1, ...more };
    const reply = await platform.launch(browser, launch);
    assert.equal(reply.headers.location, `/assignments/${launch.assignment}`, alertIn(reply));
    assert.equal((await browser.get(reply.headers.location)).status, 200);
    return browser;
  }
  const shown = (cell) => platform.cells.get(cell)?.scoreGiven;
  const sent = () => platform.calls.filter(({ path }) => path.endsWith("/scores")).map(({ body, at }) => ({ ...JSON.parse(body), at }));
  return { server, teacher, platform, student, shown, sent };
}

test("a launch that is not in order logs nobody in", async (t) => {
  const { server, platform } = await campus(t);
  const others = [[{ [lti("version")]: "1.1" }, {}, /LTI 1.3/], [{ [lti("context")]: undefined }, {}, /not come from a course/], [{ [lti("deployment_id")]: "" }, {}, /deployment/]];
  for (const [claims, options, words] of [...spoiled, ...others]) {
    const reply = await platform.launch(server.nobody(), { sub: "kim", assignment: 1, ...claims }, options);
    assert.equal(reply.status, 403);
    assert.match(alertIn(reply), words);
  }
  assert.equal(server.sql("SELECT * FROM users").length, 1);
  const browser = server.nobody();
  const form = await platform.launchForm(browser, { sub: "kim", assignment: 1 });
  const copy = Object.assign(server.nobody(), { cookies: new Map(browser.cookies) });
  assert.match(alertIn(await server.nobody().post("/lti/launch", form)), /state is unknown/);
  assert.equal(await browser.act("/lti/launch", form), "/assignments/1");
  assert.match(alertIn(await copy.post("/lti/launch", form)), /state is unknown/);
  const { state } = await platform.launchForm(copy, { sub: "kim", assignment: 1 });
  assert.match(alertIn(await copy.post("/lti/launch", { ...form, state })), /another login/);
  assert.equal((await copy.get("/lti/login?iss=https://other.example&login_hint=1")).status, 404);

  platform.key = { ...platform.key, kid: "unknown" };
  platform.faults["/keys"] = () => [500, "down"];
  assert.match(alertIn(await platform.launch(copy, { sub: "kim", assignment: 1 })), /The platform answered with status 500/);
});

test("one course reaches nothing of another's, and its teacher is no instructor", async (t) => {
  const { server, teacher, platform, student } = await campus(t, { problems: ["larger", "other"] });
  await teacher.act("/manage/problems/larger");
  await teacher.assign("title: Second\nproblems: [other]\n");
  const second = await (await Platform.started(t)).registerAt(teacher);
  const kim = await student("kim");

  const stranger = server.nobody();
  const asking = (await second.launch(stranger, { sub: "kim", as: "Instructor" })).headers.location;
  const choosing = (await stranger.get(asking)).text.match(/\/lti\/links\/\w+/)[0];
  await teacher.act("/manage/courses/2", { assignment: "2" });
  const offer = await stranger.get(choosing);
  assert.deepEqual([/First/.test(offer.text), /Second/.test(offer.text)], [false, true]);
  assert.equal((await stranger.post(choosing, { assignment: "1" })).status, 403);
  const { JWT } = formIn(await stranger.post(choosing, { assignment: "2" }), `${second.issuer}/return`);
  const answer = await second.fromTool(JWT[0]);
  assert.deepEqual([answer.aud, answer[lti("data", "-dl")], answer[lti("content_items", "-dl")][0].custom], [second.issuer, "kept", { assignment: "2" }]);
  assert.equal((await stranger.get("/manage")).status, 303);
  assert.equal((await second.launch(server.nobody(), { sub: "lee" })).status, 403);
  assert.equal((await second.launch(server.nobody(), { sub: "lee", assignment: 1 })).status, 403);

  // The same subject at another issuer is another person.
  const namesake = server.nobody();
  await second.launch(namesake, { sub: "kim", email: "kim@other.example", assignment: 2 });
  await namesake.get("/");
  assert.equal((await namesake.read("/me")).login, "kim@other.example");
  assert.deepEqual((await namesake.read("/assignments")).assignments.map(({ id }) => id), [2]);
  for (const target of ["/assignments/1", "/problems/larger", "/api/v1/assignments/1/marks"]) {
    assert.deepEqual([(await namesake.get(target)).status, (await kim.get(target)).status], [404, 200], target);
  }
  assert.equal((await namesake.send("POST", "/submissions", { problem: "larger", filename: "a.py", source: right })).status, 404);

  await teacher.act("/manage/courses/1", { was: "1" });
  assert.equal((await namesake.get("/assignments/1")).status, 404);

  const fields = { name: "Copy", issuer: platform.issuer, client_id: "2", authorization_url: second.issuer, token_url: second.issuer, keys_url: second.issuer };
  assert.match(alertIn(await teacher.post("/manage/connections/lti", fields)), /its keys are on another host/);
});

test("a platform registers itself once, with an instructor's link", async (t) => {
  const server = await Server.started(t, { problems: [] });
  const teacher = await server.user("teacher", "instructor");
  const platform = Object.assign(await Platform.started(t), { server });
  const query = new URLSearchParams({ openid_configuration: `${platform.issuer}/.well-known/openid-configuration`, registration_token: "once" });
  assert.equal((await server.nobody().get("/lti/jwks")).status, 404);
  assert.equal((await server.nobody().get(`/lti/register?${query}`)).status, 403);
  assert.deepEqual(platform.calls, []);
  const address = `${(await teacher.post("/manage/connections")).text.match(/\/lti\/register\?key=\w+/)[0]}&${query}`;
  assert.match((await server.nobody().get(address)).text, /data-registered/);
  assert.deepEqual([platform.tool.redirect_uris, platform.tool.jwks_uri], [[`${server.url}/lti/launch`], `${server.url}/lti/jwks`]);
  assert.deepEqual(Object.keys((await server.nobody().get("/lti/jwks")).json.keys[0]).sort(), ["alg", "e", "kid", "kty", "n", "use"]);
  assert.equal((await server.nobody().get(address)).status, 403);
  assert.equal((await platform.launch(server.nobody(), { sub: "t", as: "Instructor" })).status, 303);
  assert.match(alertIn(await platform.launch(server.nobody(), { sub: "t", [lti("deployment_id")]: "8" })), /deployment '8'/);
});

test("the roster is read from all its pages, or not at all", async (t) => {
  const { server, teacher, platform, student } = await campus(t);
  const gone = await student("gone");
  await server.user("2024001");
  const member = (user_id, more) => ({ user_id, name: `Name of ${user_id}`, email: `${user_id}@example.edu`, roles: [role("Learner")], ...more });
  platform.members = [member("a"), member("t", { roles: [role("Instructor")] }), member("b", { lis_person_sourcedid: "2024001" }), member("c", { status: "Inactive" }), member("d", { roles: ["Learner"] })];
  const logins = () => server.sql("SELECT login FROM users JOIN course_members ON user_id = id ORDER BY login").map(({ login }) => login);

  let calls = 0;
  const elsewhere = await listen(t, () => [200, { calls: ++calls }]);
  for (const [next, words] of [[`http://127.0.0.1:${elsewhere}/`, /not among the registered addresses/], [`${platform.issuer}/roster?page=0`, /does not end/]]) {
    platform.faults["/roster"] = () => [200, { members: [member("a")] }, { Link: `<${next}>; rel=next` }];
    assert.match(alertIn(await teacher.post("/manage/courses/1/roster")), words);
  }
  assert.deepEqual([calls, logins()], [0, ["gone@example.edu"]]);

  platform.faults = {};
  assert.match((await teacher.post("/manage/courses/1/roster")).text, /have left: 1[^]*first open a link: Name of b/);
  assert.deepEqual(logins(), ["a@example.edu", "d@example.edu"]);
  assert.equal((await gone.get("/assignments/1")).status, 404);
  assert.equal((await (await student("d")).read("/me")).login, "d@example.edu");
});

test("marks reach the platform through failures and kills, the newest last", async (t) => {
  const { server, teacher, platform, student, shown, sent } = await campus(t);
  const kim = await student("kim");
  const scores = "/items/A1/scores";
  const override = (points) => teacher.act("/manage/gradebook/1/students/2", { "score:": `${points}` });
  await kim.judged(wrong);
  await eventually(() => shown("A1 kim") === 0);
  await kim.judged(right);
  await eventually(() => shown("A1 kim") === 100);
  assert.equal(platform.cells.get("A1 kim").scoreMaximum, 100);

  await t.test("a rate limit is obeyed, and the instructor sees what is missing", async () => {
    const before = sent().length;
    platform.faults[scores] = () => [429, "Slow <down>", { "Retry-After": "3" }];
    await override(70);
    await eventually(async () => /status 429: Slow &lt;down&gt;/.test((await teacher.get("/manage/courses/1")).text));
    assert.match((await teacher.get("/manage/connections")).text, /marks that failed: 1/);
    const listsMissing = async () => /<h2[^>]*>Not arrived/.test((await teacher.get("/manage/courses/1")).text);
    assert.ok(await listsMissing());
    platform.faults = {};
    await override(80);
    await eventually(() => shown("A1 kim") === 80);
    const [refused, next] = sent().slice(before);
    assert.ok(next.at - refused.at >= 3000);
    await eventually(async () => !(await listsMissing()));
  });

  await t.test("a kill straight after a mark", async () => {
    platform.faults[scores] = () => [500];
    await override(60);
    await server.stop("SIGKILL");
    platform.faults = {};
    await server.start();
    await eventually(() => shown("A1 kim") === 60);
  });

  await t.test("a kill while an older mark is on its way, which then arrives late", { skip: !isFull && "only under --full" }, async () => {
    let letIn;
    platform.faults[scores] = () => new Promise((resume) => (letIn = resume));
    await override(10);
    await eventually(() => letIn);
    await override(20);
    await server.stop("SIGKILL");
    platform.faults = {};
    await server.start();
    await eventually(() => shown("A1 kim") === 20);
    letIn();
    await sleep(200);
    assert.equal(shown("A1 kim"), 20);
  });

  await t.test("a mark is not lost to the date of the one before it, nor replaces a teacher's", { skip: !isFull && "only under --full" }, async () => {
    const date = (ahead) => (platform.cells.get("A1 kim").timestamp = new Date(Date.now() + ahead).toISOString());
    await override(30);
    await eventually(() => shown("A1 kim") === 30);
    date(3000);
    await override(40);
    await eventually(() => shown("A1 kim") === 40);
    date(3_600_000);
    await override(50);
    await eventually(() => server.sql("SELECT 1 FROM scores WHERE due_at > 9000000000").length);
    assert.match((await teacher.get("/manage/courses/1")).text, /status 409/);
    date(-1000);
    await teacher.act("/manage/courses/1/resend");
    await eventually(() => shown("A1 kim") === 50);
  });

  await t.test("marks are taken back from a column that is linked anew, and from someone who is disconnected", async () => {
    await teacher.assign("problems: [larger]\nrubric: [{name: style, points: 1}]\n");
    await teacher.act("/manage/courses/1", { assignment: "2" });
    await student("kim", { assignment: 2, [lti("endpoint", "-ags")]: { lineitem: `${platform.issuer}/items/A1?type=1` } });
    await eventually(() => shown("A1 kim") === undefined);
    await student("kim");
    await eventually(() => shown("A1 kim") > 0);
    await teacher.act("/manage/people/2/disconnect");
    await eventually(() => shown("A1 kim") === undefined);
  });
});

test("no mark is sent while it is held, nor to an address that is not the platform's", async (t) => {
  const { teacher, student, shown, sent } = await campus(t, { first: "problems: [{problem: larger, points: 70}]\nrubric: [{name: style, points: 30}]\n" });
  let calls = 0;
  const elsewhere = await listen(t, () => [200, { calls: ++calls }]);
  const kim = await student("kim");
  const lee = await student("lee", { [lti("endpoint", "-ags")]: { lineitem: `http://127.0.0.1:${elsewhere}/item` } });
  await kim.judged(right);
  await lee.judged(right);
  await teacher.send("PUT", "/marking/1/students/kim%40example.edu", { rubric: "style", score: 20 });
  await sleep(1500);
  assert.deepEqual(sent(), []);
  await teacher.act("/manage/gradebook/1/release");
  await eventually(() => shown("A1 kim") === 90);
  await eventually(async () => /not among the registered addresses/.test((await teacher.get("/manage/courses/1")).text));
  assert.deepEqual([sent().map(({ userId }) => userId), calls], [["kim"], 0]);
});

test("in Chromium's frames, with third-party cookies blocked", async (t) => {
  const { server, teacher, platform, shown } = await campus(t, { host: "localhost", problems: ["larger", "other"] });
  await teacher.assign("title: Second\nproblems: [other]\n");
  const profile = ownFolder("profile");
  fs.mkdirSync(path.join(profile, "Default"));
  fs.writeFileSync(path.join(profile, "Default/Preferences"), JSON.stringify({ profile: { cookie_controls_mode: 1 } }));
  const context = await chromium.launchPersistentContext(profile, { executablePath: chromiumPath(), baseURL: server.url, locale: "en-GB", args: ["--disable-gpu"] });
  t.after(() => context.close());
  context.setDefaultTimeout(Number(process.env.TEST_PATIENCE_MS ?? 300_000));
  const page = Object.assign(await context.newPage(), { faults: [] });
  const frame = page.frameLocator("iframe");
  const open = (launch) => page.goto(`${platform.issuer}/course?${new URLSearchParams({ launch: JSON.stringify(launch) })}`);

  await open({ sub: "kim", assignment: 1 });
  await link(frame, "The larger").click();
  await frame.locator(".CodeMirror").waitFor();
  // The control: an ordinary third-party cookie is not kept.
  assert.equal(await page.frames()[1].evaluate(() => ((document.cookie = "a=1; SameSite=None; Secure"), document.cookie)), "");
  await frame.locator("select[name=language]").selectOption("python");
  await frame.locator(".CodeMirror").evaluate((editor, source) => editor.CodeMirror.setValue(source), right);
  await button(frame, "Submit").click();
  await eventually(() => shown("A1 kim") === 100);

  await open({ sub: "t", as: "Instructor" });
  const [popup] = await Promise.all([context.waitForEvent("page"), button(frame, "Open it in a new window").click()]);
  await link(popup, "Log in to my account").waitFor();
  await popup.close();
  await link(frame, "That account is not mine").click();
  await frame.locator("[name=login]").fill("teacher");
  await frame.locator("[name=password]").fill(teacher.password);
  await button(frame, "Log in").click();
  await button(frame, "Connect it to my account teacher").click();
  await frame.getByLabel("Second").check();
  await frame.getByRole("button", { name: "Add it to Course A <b>" }).click();
  await frame.getByText("Back in the course").waitFor();
  assert.deepEqual(platform.returned[lti("content_items", "-dl")][0].lineItem, { label: "Second", scoreMaximum: 100, resourceId: "2" });

  // No frame's session has leaked to the site itself.
  await logIn(page, teacher);
  for (const target of ["/manage/connections", "/manage/connections/1", "/manage/courses/1"]) {
    await page.goto(target);
    await checkPage(page);
  }

  // The course's page follows a mark that fails and then arrives, with no reload.
  platform.faults["/items/A1/scores"] = () => [429, "Come back later", { "Retry-After": "1" }];
  await teacher.act("/manage/gradebook/1/students/2", { "score:": "70" });
  await page.getByText("Come back later").waitFor();
  platform.faults = {};
  await page.getByRole("heading", { name: "Not arrived" }).waitFor({ state: "detached" });
  assert.equal(shown("A1 kim"), 70);
});

test("a frame that keeps no cookie offers a new window, before the platform is asked", async (t) => {
  const { server, platform } = await campus(t);
  const framed = (target) => server.nobody().request("GET", target, "", { "Sec-Fetch-Dest": "iframe" });
  const first = await framed(`/lti/login?${new URLSearchParams({ iss: platform.issuer, login_hint: "a&b", lti_message_hint: "m" })}`);
  const page = await framed(first.headers.location);
  assert.ok(page.headers["content-security-policy"].endsWith(`frame-ancestors ${platform.issuer}`));
  const again = page.text.match(/href="([^"]+)" target="_blank"/)[1].replaceAll("&amp;", "&");
  const asked = new URL((await server.nobody().get(again)).headers.location).searchParams;
  assert.deepEqual([asked.get("login_hint"), asked.get("lti_message_hint")], ["a&b", "m"]);
});
