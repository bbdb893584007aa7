// The marking page's keys and clicks. They only fill in its one form and press its buttons.

import { all, preference } from "./dom.js";
import "./marked_code.js";

const form = /** @type {HTMLFormElement} */ (all("#marking")[0]);
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const inputs = (/** @type {string} */ selector, /** @type {ParentNode} */ root = form) =>
  /** @type {HTMLInputElement[]} */ (all(selector, root));
const [box] = all("#comment-box");
const home = /** @type {Element} */ (box.previousElementSibling);
const [rubric] = all("#rubric");
const [usesKeys] = inputs("#uses-keys");
const lines = all(".marked-file > [data-line]");
const save = () => form.requestSubmit(all("#save")[0]);

/** The position among `lines` of the one that the keys act on, or -1. */
let current = -1;
let isEdited = false;

/** @param {number} position */
function goTo(position) {
  lines[current]?.classList.remove("current");
  current = position;
  const line = lines[current];
  if (!line) return;
  line.classList.add("current");
  line.tabIndex = -1;
  line.focus({ preventScroll: true });
}

/** @param {number} position */
function moveTo(position) {
  goTo(Math.max(0, Math.min(position, lines.length - 1)));
  lines[current]?.scrollIntoView({ block: "nearest" });
}

/** @param {number} step */
function moveByFile(step) {
  const starts = lines.flatMap((line, i) => (line.dataset.line === "1" ? [i] : []));
  const start = step > 0 ? starts.find((i) => i > current) : starts.filter((i) => i < current).pop();
  if (start === undefined) return;
  goTo(start);
  lines[start].scrollIntoView({ block: "start" });
}

/**
 * Makes the next comment one on that line or, without one, on the whole work.
 * @param {HTMLElement} [line]
 */
function aimAt(line) {
  field("file").value = line?.parentElement?.dataset.place ?? "";
  field("line").value = line?.dataset.line ?? "";
  (line ?? home).after(box);
}

function openBox() {
  aimAt(lines[current]);
  field("text").focus();
  box.scrollIntoView({ block: "nearest" });
}

function cancelComment() {
  for (const one of inputs("[name]", box)) one.value = "";
  aimAt();
  goTo(current);
}

const hasDraft = () => ["text", "deduct", "reuse"].some((name) => field(name)?.value);

/** @param {HTMLInputElement} tick of a reusable comment */
function reuse(tick) {
  if (current < 0) return tick.click();
  // One form has one new comment, and one that is half written must keep its own line.
  if (hasDraft()) return field("text").focus();
  aimAt(lines[current]);
  field("reuse").value = tick.dataset.reusable ?? "";
  save();
}

/** What each line comes to, before it is saved. */
function addUp() {
  for (const line of all(".mark-line")) {
    const start = Number(inputs("[name^='score:']", line)[0].value.replace(",", ".") || line.dataset.full);
    const left = inputs("[data-amount]:checked", line).reduce((rest, one) => rest - Number(one.dataset.amount), start);
    all("output", line)[0].textContent = Number.isNaN(left) ? "?" : String(Math.max(0, Math.round(left * 100) / 100));
  }
}

/** @param {HTMLElement} focused */
function leave(focused) {
  if (box.contains(focused) && !hasDraft()) return cancelComment();
  focused.blur();
  goTo(lines.includes(focused) ? -1 : current);
}

/**
 * What a key does. While Korean is being typed, a key stands for its Latin letter.
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function actionOf({ key: typed, code, shiftKey, target }) {
  const key = (typed === "Process" || /^[ㄱ-ㅣ]$/.test(typed) ? code.replace(/^Key|^Digit/, "") : typed).toLowerCase();
  const isOnLine = target === lines[current];
  if (key === "j" || (isOnLine && key === "arrowdown")) return () => (shiftKey ? moveByFile(1) : moveTo(current + 1));
  if (key === "k" || (isOnLine && key === "arrowup")) return () => (shiftKey ? moveByFile(-1) : moveTo(current - 1));
  if (key === "c" || (isOnLine && key === "enter")) return openBox;
  if (key === "r") return () => inputs("[name^='score:']")[0]?.focus();
  if (key === "?") return () => all("#keys")[0].toggleAttribute("open");
  const tick = inputs("[data-digit]").find((one) => one.dataset.digit === key);
  if (tick) return () => reuse(tick);
  const button = all("[data-key]").find((one) => one.dataset.key === key);
  return button && (() => button.click());
}

document.addEventListener("keydown", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.isComposing) return;
  if (event.key === "Escape") return leave(target);
  const isCommand = event.ctrlKey || event.metaKey;
  const isTyping = target.matches("textarea, select, input:not([type=checkbox])");
  const isPlain = usesKeys.checked && !isTyping && !isCommand && !event.altKey;
  const action = isCommand && event.key === "Enter" ? save : isPlain && actionOf(event);
  // A key that is held down may run through lines, but not through students.
  if (!action || (event.repeat && !/^(Key[JK]|Arrow)/.test(event.code))) return;
  event.preventDefault();
  action();
});

lines.forEach((line, position) => {
  line.addEventListener("click", () => {
    if (!getSelection()?.isCollapsed) return;
    goTo(position);
    openBox();
  });
});
all("#cancel-comment")[0].addEventListener("click", cancelComment);
form.addEventListener("input", ({ target }) => {
  isEdited ||= target !== usesKeys;
  addUp();
});
addEventListener("beforeunload", (event) => isEdited && event.preventDefault());

usesKeys.checked = preference("marking keys") !== "off";
form.classList.toggle("keyless", !usesKeys.checked);
usesKeys.addEventListener("change", () => {
  preference("marking keys", usesKeys.checked ? null : "off");
  form.classList.toggle("keyless", !usesKeys.checked);
});

// Saving loads the page again, which then goes back to where the marker was.
field("scripted").value = "yes";
form.addEventListener("submit", () => {
  isEdited = false;
  preference("marking place", JSON.stringify([location.pathname, current, scrollY, rubric.scrollTop]));
});
const [path, position, top, rubricTop] = JSON.parse(preference("marking place") ?? "[]");
if (path === location.pathname && location.search === "?saved") {
  goTo(position);
  scrollTo(0, top);
  rubric.scrollTop = rubricTop;
}
isEdited = document.body.dataset.posted !== undefined;
addUp();
