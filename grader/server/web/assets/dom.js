// Small helpers for every page.

/** @type {Map<string, string>} */
const translations = new Map(JSON.parse(all("meta[name=messages]")[0].getAttribute("content") || "[]"));

/**
 * A message in the page's language. Each `{}` stands for the next value.
 * @param {string} english a literal, for `scripts/messages` and the server to find
 * @param {...(string | number)} values
 */
export function tr(english, ...values) {
  return (translations.get(english) ?? english).replaceAll("{}", () => String(values.shift()));
}

/**
 * @param {string} selector
 * @param {ParentNode} root
 * @returns {HTMLElement[]}
 */
export function all(selector, root = document) {
  return Array.from(root.querySelectorAll(selector), (found) => /** @type {HTMLElement} */ (found));
}

/**
 * Strings among `children` stay text.
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

const announcer = document.body.appendChild(make("div", "unseen"));
announcer.setAttribute("role", "status");

/**
 * Has a screen reader say it.
 * @param {string} text
 */
export function announce(text) {
  announcer.textContent = text;
}

const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const arrived = Math.ceil(Date.now() - performance.now() + navigation.responseStart);
const clockGap = Number(all('meta[name="now"]')[0]?.getAttribute("content") ?? arrived) - arrived;

/** @type {(() => Promise<void>)[]} what must reach the server before its session ends */
export const beforeLogOut = [];

/** By the server's clock, which all of a user's browsers share. It is never ahead of that. */
export function now() {
  return Date.now() + clockGap;
}

export function randomKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/**
 * What this browser keeps under a name. Without `value` it is only read, and null removes it.
 * @param {string} name
 * @param {string | null} [value]
 */
export function preference(name, value) {
  try {
    if (value === null) localStorage.removeItem(name);
    else if (value !== undefined) localStorage.setItem(name, value);
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

/**
 * Takes the token of the session as it is now, if the same user has logged in anew in another tab.
 * @returns {Promise<boolean>} whether that changed it
 */
export async function renewToken() {
  const text = await fetch("/account").then((reply) => reply.text(), () => "");
  const fresh = all('meta[name="csrf"]', new DOMParser().parseFromString(text, "text/html"))[0];
  const own = all('meta[name="csrf"]')[0];
  if (fresh?.dataset.user !== own.dataset.user || fresh.isEqualNode(own)) return false;
  own.replaceWith(fresh);
  for (const field of all('input[name="csrf"]')) field.setAttribute("value", fresh.getAttribute("content") ?? "");
  return true;
}

/**
 * Calls the API. It rejects with an error whose message is for the user.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {string} [key] with the same one, the same request changes nothing again
 * @returns {Promise<any>}
 */
export function api(method, path, body, key) {
  return request(method, `/api/v1${path}`, JSON.stringify(body), key);
}

/**
 * Likewise for any route that replies in JSON.
 * @param {string} method
 * @param {string} url
 * @param {string | FormData} [body] a string is JSON
 * @param {string} [key]
 * @returns {Promise<any>}
 */
export async function request(method, url, body, key) {
  const send = () =>
    fetch(url, {
      method,
      body,
      // So that a draft is saved as its page closes. Browsers allow it up to 64 KiB.
      keepalive: method === "PUT" && String(body).length < 16000,
      // A connection that has stalled would never end by itself.
      signal: AbortSignal.timeout(method === "PUT" ? 10000 : 30000),
      headers: {
        ...(key ? { "Idempotency-Key": key } : {}),
        Accept: "application/json",
        ...(body instanceof FormData ? {} : { "Content-Type": "application/json" }),
        "X-CSRF-Token": all('meta[name="csrf"]')[0].getAttribute("content") ?? "",
      },
    }).catch(() => null);
  let reply = await send();
  if (reply?.status === 403 && (await renewToken())) reply = await send();
  const answer = await reply?.json().catch(() => null);
  if (reply?.ok && (answer || reply.status === 204 || reply.redirected)) return answer;
  if (reply?.status === 401) {
    throw new Error(
      tr("You have been logged out. To keep your code, log in again in another tab, and then come back."),
    );
  }
  /** @type {string} */
  const words = answer?.error ?? tr("the server cannot be reached");
  throw new Error(words.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase()), { cause: reply?.status });
}
