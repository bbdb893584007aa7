// Keeps each element that has `data-live` up to date: on that event of the server's, its page is
// fetched again, and its content replaced. `data-source` names another page to take it from. The
// event `course`, and the start or the end of an assignment, bring all of them up to date. One that
// holds `data-waiting` waits for something that has no event, and is fetched every few seconds.

import { all, announce, make, tr } from "./dom.js";
import { isOverdue, localiseTimes } from "./times.js";

/** @type {EventSource | null} */
let stream = null;
/** @type {Set<HTMLElement>} */
const stale = new Set();
/** @type {WeakMap<HTMLElement, string>} */
const shown = new WeakMap();
let isRefreshing = false;

/**
 * @param {HTMLElement} place
 * @param {string[]} verdicts
 */
function drawProgress(place, verdicts) {
  place.replaceChildren(
    ...verdicts.map((verdict) => {
      if (verdict === "SKIPPED") return make("span", "faint", "·");
      return verdict === "AC" ? make("span", "good", "✓") : make("span", "bad", "✗");
    }),
  );
}

/** @param {HTMLElement} region */
function dress(region) {
  localiseTimes(region);
  for (const input of all("pre.failing", region)) {
    input.id = "failing";
    const offer = (/** @type {string} */ action, /** @type {string} */ label) => {
      const button = make("button", "quiet", label);
      button.dataset[action] = input.id;
      input.parentElement?.append(button);
    };
    if (all("#trial").length > 0) offer("run", tr("Run"));
    offer("copy", tr("Copy"));
  }
  for (const place of all("[data-progress]", region)) {
    drawProgress(place, place.dataset.progress?.match(/\w+/g) ?? []);
  }
}

/** @param {HTMLElement[]} regions */
function refreshLater(regions) {
  setTimeout(() => refresh(regions), 5000);
}

/**
 * What is open, scrolled or focused stays so.
 * @param {HTMLElement} region
 * @param {HTMLElement} fresh
 */
function replace(region, fresh) {
  // A field that the user has changed, and not saved, must not be reset.
  const content = fresh.innerHTML.replace(/name="once" value="\w+"/g, "");
  if (shown.get(region) === content || region.dataset.edited !== undefined) return;
  if (region.querySelector("select:focus")) return refreshLater([region]);
  shown.set(region, content);
  const controls = () => all("a, button, input, select, summary, [tabindex]", region);
  const status = () => region.querySelector("[data-status]")?.textContent ?? "";
  const focused = controls().find((control) => control === document.activeElement);
  const twins = (/** @type {HTMLElement} */ one) =>
    controls().filter((control) => control.outerHTML === one.outerHTML);
  const place = focused ? twins(focused).indexOf(focused) : 0;
  const opened = all("details", region).map((one) => [one.id, one.hasAttribute("open")]);
  const scrolled = all(".scroll", region).map((one) => one.scrollLeft);
  const before = status();
  region.replaceChildren(...Array.from(fresh.childNodes));
  dress(region);
  for (const one of all("details", region)) {
    const earlier = opened.find(([id]) => id === one.id);
    if (earlier) one.toggleAttribute("open", earlier[1] === true);
  }
  all(".scroll", region).forEach((one, i) => (one.scrollLeft = scrolled[i] ?? 0));
  if (focused) twins(focused)[place]?.focus({ preventScroll: true });
  if (status() !== before) announce(status());
}

/** @param {HTMLElement[]} regions */
async function fetchAgain(regions) {
  const sourceOf = (/** @type {HTMLElement} */ region) => region.dataset.source ?? location.href;
  for (const source of new Set(regions.map(sourceOf))) {
    const reply = await fetch(source).catch(() => null);
    if (!reply || reply.status >= 500) refreshLater(regions);
    if (!reply?.ok || reply.redirected) continue;
    const page = new DOMParser().parseFromString(await reply.text().catch(() => ""), "text/html");
    for (const region of regions.filter((one) => sourceOf(one) === source)) {
      const fresh = page.getElementById(region.id);
      if (fresh) replace(region, fresh);
    }
  }
}

/**
 * One fetch at a time, with a pause after it.
 * @param {HTMLElement[]} regions
 */
export async function refresh(regions) {
  for (const region of regions) stale.add(region);
  if (isRefreshing) return;
  isRefreshing = true;
  while (stale.size > 0) {
    const due = Array.from(stale);
    stale.clear();
    await fetchAgain(due);
    const pause = Math.max(...due.map((region) => Number(region.dataset.pause ?? 150)));
    await new Promise((resume) => setTimeout(resume, pause * (0.75 + Math.random() / 2)));
  }
  isRefreshing = false;
}

/** A browser allows few connections to one server, so a hidden tab gives its own up. */
function connect() {
  stream?.close();
  if (document.hidden) return;
  const wantsChanges = all('[data-live="change"]').length > 0;
  const own = (stream = new EventSource(`/api/v1/events${wantsChanges ? "?changes" : ""}`));
  own.addEventListener("open", () => refresh(all("[data-live]")));
  for (const name of ["submission", "change"]) {
    own.addEventListener(name, () => refresh(all(`[data-live="${name}"]`)));
  }
  // A whole class gets it at once.
  own.addEventListener("course", () => setTimeout(() => refresh(all("[data-live]")), Math.random() * 1500));
  own.addEventListener("run", () => document.dispatchEvent(new Event("run")));
  own.addEventListener("progress", (event) => {
    const { id, progress } = JSON.parse(event.data);
    for (const place of all(`[data-submission="${id}"] [data-progress]`)) {
      drawProgress(place, progress);
    }
  });
  // It gives up by itself when a proxy answers for a server that is restarting.
  own.addEventListener("error", () => {
    if (own.readyState === EventSource.CLOSED) setTimeout(() => stream === own && connect(), 10000);
  });
}

export function goLive() {
  const regions = all("[data-live]");
  if (regions.length === 0) return;
  for (const region of regions) {
    dress(region);
    region.addEventListener("change", () => (region.dataset.edited = ""));
  }
  setInterval(() => document.hidden || !isOverdue() || refresh(all("[data-live]")), 1000 + Math.random() * 1000);
  setInterval(() => document.hidden || refresh(all("[data-live]:has([data-waiting])")), 5000);
  document.addEventListener("visibilitychange", connect);
  addEventListener("pagehide", () => stream?.close());
  addEventListener("pageshow", (event) => event.persisted && connect());
  connect();
}
