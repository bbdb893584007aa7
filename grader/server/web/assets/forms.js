// What happens between a form's button and the server. It also holds for a form that a live update
// brings in.

import { all, beforeLogOut, randomKey, renewToken, request } from "./dom.js";

/**
 * It asks its `data-confirm`; with `data-confirm-if`, only if that box is ticked.
 * @param {HTMLFormElement} form
 */
function isConfirmed(form) {
  const { confirm: question, confirmIf: box } = form.dataset;
  return !question || (box !== undefined && !new FormData(form).has(box)) || confirm(question);
}

/** The session may have been renewed in another tab, or have ended. */
async function logOut() {
  await Promise.all(beforeLogOut.map((task) => task()));
  await request("POST", "/logout").catch(() => null);
  location.assign("/");
}

export function guardForms() {
  /** @type {WeakMap<HTMLFormElement, number>} */
  const sent = new WeakMap();
  document.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (event.defaultPrevented || form.method !== "post") return;
    // A second click would call off the first request, and its reply.
    const isSecond = form.dataset.stays === undefined && Date.now() - (sent.get(form) ?? 0) < 5000;
    if (isSecond || !isConfirmed(form)) return event.preventDefault();
    sent.set(form, Date.now());
    if (form !== all("#logout")[0]) return;
    event.preventDefault();
    logOut();
  });
  // Whoever comes back to a form, and sends it, means it anew.
  addEventListener("pageshow", ({ persisted }) => {
    for (const field of persisted ? all('input[name="once"]') : []) field.setAttribute("value", randomKey());
  });
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && all("#logout").length > 0) renewToken();
  });
}
