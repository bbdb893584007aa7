// What every page does.

import { all, announce, preference, tr } from "./dom.js";
import { guardForms } from "./forms.js";
import { goLive } from "./live.js";
import { countDown, localiseTimes } from "./times.js";

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  preference("theme", dataset.theme);
}

/** @param {HTMLElement} button */
async function copy(button) {
  const source = document.getElementById(button.dataset.copy ?? "");
  if (!source) return;
  try {
    await navigator.clipboard.writeText(source.textContent ?? "");
  } catch {
    // Over plain HTTP there is no clipboard to write to.
    getSelection()?.selectAllChildren(source);
    if (!document.execCommand("copy")) return;
  }
  const label = (button.dataset.label ??= button.textContent ?? "");
  button.textContent = tr("Copied");
  announce(button.textContent);
  setTimeout(() => (button.textContent = label), 1500);
}

document.getElementById("theme")?.addEventListener("click", switchTheme);
document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.copy) copy(target);
});
for (const form of all("[data-invalid]")) {
  const field = all("[name]", form).find((one) => one.getAttribute("name") === form.dataset.invalid);
  field?.setAttribute("aria-invalid", "true");
  field?.focus({ preventScroll: true });
}
guardForms();
// These two end a visit from a learning platform.
for (const form of all("form[data-sends]")) /** @type {HTMLFormElement} */ (form).submit();
if (all("[data-registered]").length > 0) (opener ?? parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
for (const field of all("[data-zone]")) {
  /** @type {HTMLInputElement} */ (field).value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}
localiseTimes(document);
setInterval(() => countDown(document), 1000);
// What a form was answered with cannot be fetched again.
if (document.body.dataset.posted === undefined || all("#solution").length > 0) goLive();
