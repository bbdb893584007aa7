// Shows times in the browser's own zone, and counts down to starts and deadlines.

import { all, now, tr } from "./dom.js";

/** @param {HTMLElement} element */
function secondsTo({ dataset }) {
  return (Date.parse(dataset.until ?? dataset.starts ?? "") - now()) / 1000;
}

/** @param {number} seconds */
function length(seconds) {
  const [days, hours] = [Math.floor(seconds / 86400), Math.floor(seconds / 3600) % 24];
  if (days > 0) return tr("{} d {} h", days, hours);
  return new Date(Math.max(seconds, 0) * 1000).toISOString().slice(11, 19);
}

/** @param {ParentNode} root */
export function countDown(root) {
  for (const element of all("[data-until]", root)) {
    const left = length(secondsTo(element));
    element.textContent = secondsTo(element) <= 0 ? tr("time is up") : tr("{} left", left);
  }
  for (const element of all("[data-starts]", root)) {
    const left = length(secondsTo(element));
    element.textContent = tr("starts in {}", left);
  }
}

/** Whether a part of the page that follows the server still counts down to a time that has passed. */
export function isOverdue() {
  const clocks = all("[data-live] :is([data-starts], [data-until])");
  return clocks.some((element) => secondsTo(element) < 0 && secondsTo(element) > -60);
}

/** @param {ParentNode} root */
export function localiseTimes(root) {
  const locale = document.documentElement.lang;
  for (const element of all("time", root)) {
    const time = new Date(element.getAttribute("datetime") ?? "");
    element.title = time.toLocaleString(locale, { dateStyle: "full", timeStyle: "long" });
    element.textContent = time.toLocaleString(locale, {
      year: time.getFullYear() === new Date().getFullYear() ? undefined : "numeric",
      month: "short",
      day: "numeric",
      hour: "2-digit",
      minute: "2-digit",
      hourCycle: "h23",
    });
  }
  countDown(root);
}
