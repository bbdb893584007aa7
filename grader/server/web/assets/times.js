// Shows times in the browser's own zone, and counts down to deadlines.

import { all, tr } from "./dom.js";

/** @param {number} seconds */
function timeLeft(seconds) {
  if (seconds <= 0) return tr("time is up", "마감됨");
  const [days, hours] = [Math.floor(seconds / 86400), Math.floor(seconds / 3600) % 24];
  if (days > 0) return tr(`${days} d ${hours} h left`, `${days}일 ${hours}시간 남음`);
  const clock = new Date(seconds * 1000).toISOString().slice(11, 19);
  return tr(`${clock} left`, `${clock} 남음`);
}

/** @param {ParentNode} root */
export function countDown(root) {
  for (const element of all("[data-until]", root)) {
    element.textContent = timeLeft((Date.parse(element.dataset.until ?? "") - Date.now()) / 1000);
  }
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
