// A problem's editor: languages, files, running and submitting.

import { all, api, make, preference, randomKey, request, tr } from "./dom.js";
import { Drafts } from "./drafts.js";
import { refresh } from "./live.js";
import { noticeOf, tryOut } from "./runs.js";
import { Tabs } from "./tabs.js";

const form = /** @type {HTMLFormElement} */ (all("#solution")[0]);
const languages = /** @type {HTMLSelectElement} */ (all("select", form)[0]);
const encodings = /** @type {HTMLSelectElement} */ (all("#encoding select")[0]);
const asked = all("#encoding .notice")[0];
const picker = /** @type {HTMLInputElement} */ (all('[type="file"]', form)[0]);
const input = /** @type {HTMLTextAreaElement} */ (all("#input")[0]);
const outcome = all("#outcome")[0];
const problem = form.dataset.problem ?? "";
const drafts = new Drafts(problem, all("#saved")[0]);
let filename = "";
/** @type {File[]} */
let opened = [];
/** The one whose arguments and files a run gets, where samples have any. */
let sample = form.dataset.samplesDiffer === undefined ? undefined : 1;
let isBusy = false;
let answered = { key: "", at: 0 };
let isJustPasted = false; // and neither run nor submitted since
let isCatchingUp = false;
let isLeaving = false; // Escape was the last key, so Tab moves on

const editor = CodeMirror.fromTextArea(/** @type {HTMLTextAreaElement} */ (all("#panel textarea")[0]), {
  theme: "site",
  lineNumbers: true,
  indentUnit: 4,
  matchBrackets: true,
  autoCloseBrackets: true,
  screenReaderLabel: tr("Source code. Escape and then Tab leaves it."),
  extraKeys: {
    Tab: (own) => own.execCommand(own.somethingSelected() ? "indentMore" : tabs?.wantsRealTabs() ? "insertTab" : "insertSoftTab"),
    "Shift-Tab": "indentLess",
    "Ctrl-/": "toggleComment",
    "Cmd-/": "toggleComment",
    "Ctrl-S": () => void drafts.save(),
    "Cmd-S": () => void drafts.save(),
    "Ctrl-Enter": runOwnInput,
    "Cmd-Enter": runOwnInput,
  },
});

/** @type {Tabs | null} */
const tabs = all("#files").length > 0 ? new Tabs(editor, chosen(), saveChange) : null;
/** Its value is the text of a draft. */
const work = tabs ?? editor;

function saveChange() {
  if (!isCatchingUp) drafts.change(languages.value, (chosen().draft = work.getValue()));
}

function chosen() {
  return languages.selectedOptions[0].dataset;
}

/** Each language has a draft of its own. */
function loadDraft() {
  if (tabs) tabs.load(chosen().draft ?? "");
  else editor.swapDoc(CodeMirror.Doc(chosen().draft ?? "", chosen().mode));
  all("#time-limit")[0].textContent = chosen().time ?? "";
  all("#memory-limit")[0].textContent = chosen().memory ?? "";
}

/** Code that has just been pasted may be in the language chosen next, so it comes along. */
function switchLanguage() {
  const text = editor.getValue();
  const carries = isJustPasted && chosen().draft === chosen().starter;
  loadDraft();
  if (carries) editor.setValue(text);
  isJustPasted = false;
  filename = "";
  preference("language", languages.value);
}

/** @param {string} question about the file that could not be opened; empty if there is none */
function ask(question) {
  Object.assign(asked, { textContent: question, hidden: !question });
}

/** The server unpacks and decodes them, so that they read as anywhere else. Another encoding opens them anew. */
async function openFiles() {
  if (picker.files?.length) opened = Array.from(picker.files);
  if (opened.length === 0) return;
  const upload = new FormData();
  for (const file of opened) upload.append("file", file);
  upload.append("encoding", encodings.value);
  const textPath = `/problems/${encodeURIComponent(problem)}/text`;
  const reply = await request("POST", textPath, upload).finally(() => (picker.value = ""));
  const { is_unicode: isUnicode, question = "" } = reply;
  // A file that could be read may still have been read in the wrong encoding.
  all("#encoding")[0].hidden = isUnicode === true;
  ask(question);
  if (question) return encodings.focus();
  all(":scope > .notice", outcome)[0]?.remove();
  if (tabs) return tell(tabs.open(reply.files, reply.is_archive));
  takeSource(reply.filename ?? opened[0].name, reply.text);
}

/** @param {string} news about the files that were opened; empty if there is none */
function tell(news) {
  for (const notice of all("#opened")) Object.assign(notice, { textContent: news, hidden: !news });
}

/** @param {DragEvent} event */
function dropFiles(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation(); // or the editor would paste their text
  const hasFolder = Array.from(event.dataTransfer.items).some((item) => item.webkitGetAsEntry()?.isDirectory);
  if (hasFolder) return show(noticeOf(new Error(tr("Drop the files in the folder, or a zip of it."))));
  opened = Array.from(event.dataTransfer.files);
  attempt(openFiles);
}

/**
 * @param {string} name
 * @param {string} text
 */
function takeSource(name, text) {
  const ending = name.slice(name.lastIndexOf(".")).toLowerCase();
  const fitting = [languages.selectedOptions[0], ...Array.from(languages.options)].find((option) =>
    option.dataset.extensions?.split(" ").includes(ending),
  );
  if (fitting && !fitting.selected) {
    const { draft, starter } = fitting.dataset;
    const doubt = tr("Replace your {} draft with {}?", fitting.text, name);
    if (draft !== starter && draft !== text && !confirm(doubt)) return;
    fitting.selected = true;
    loadDraft();
  }
  editor.setValue(text);
  filename = name;
}

function sending() {
  isJustPasted = false;
  tell("");
  const assignment = new FormData(form).get("assignment");
  if (tabs) return { problem, assignment, files: tabs.files() };
  return {
    problem,
    assignment,
    language: languages.value,
    filename: filename || chosen().filename,
    source: editor.getValue(),
  };
}

/** @param {HTMLElement} card */
function show(card) {
  outcome.replaceChildren(card);
  card.scrollIntoView({ block: "nearest" });
}

/**
 * One at a time, and with any failure shown.
 * @param {() => Promise<void>} task
 */
async function attempt(task) {
  if (isBusy) return;
  const mark = (/** @type {boolean} */ busy) => {
    isBusy = busy;
    all("#submit")[0].ariaDisabled = String(busy);
  };
  mark(true);
  try {
    await task();
  } catch (error) {
    show(noticeOf(error));
  }
  mark(false);
}

function runOwnInput() {
  if (all("#run")[0].hidden) return;
  all("#own")[0].toggleAttribute("open", true);
  tryOut(sending, input.value, sample);
}

/** One key lasts until its reply has come, even over a reload, and for a double click after that. */
async function sendOnce() {
  const name = `sending ${problem}`;
  const pending = JSON.parse(preference(name) ?? "{}");
  const key = Date.now() - answered.at < 2000 ? answered.key : (pending.key ?? randomKey());
  // A reload forgets the file's name, which is part of the request.
  if (pending.language === languages.value) filename ||= pending.filename;
  preference(name, JSON.stringify({ key, filename, language: languages.value }));
  const reply = await api("POST", "/submissions", sending(), key);
  preference(name, null);
  answered = { key, at: Date.now() };
  return reply;
}

async function submit() {
  const question = tr("Your file was not opened. Submit the code in the editor?");
  if (!asked.hidden && !confirm(question)) return;
  ask("");
  drafts.save();
  const { id } = await sendOnce();
  all("#trial")[0].replaceChildren();
  const card = make("section", "card result", make("h2", "", make("span", "working", tr("Queued"))));
  card.id = "result";
  Object.assign(card.dataset, { live: "submission", submission: id, source: `/submissions/${id}` });
  show(card);
  refresh(all("[data-live]"));
}

/** Takes up what was saved from another tab or another device. Undo brings back what was here. */
async function catchUp() {
  for (const { language, source } of await drafts.changedElsewhere()) {
    const option = Array.from(languages.options).find((one) => one.value === language);
    if (!option || option.dataset.draft === source) continue;
    option.dataset.draft = source;
    isCatchingUp = true;
    if (option.selected) work.setValue(source);
    isCatchingUp = false;
  }
}

/** @param {string} text an earlier submission's */
function takeGiven(text) {
  const address = new URL(location.href);
  address.searchParams.delete("from");
  history.replaceState(null, "", address);
  const question = tr("Replace your draft with this submission?");
  if ([text, chosen().starter].includes(chosen().draft) || confirm(question)) work.setValue(text);
}

const given = editor.getValue();
const preferred = Array.from(languages.options).find((one) => one.value === preference("language"));
if (preferred && form.dataset.drafted === undefined) preferred.selected = true;
let lastEdit = Math.max(...Array.from(languages.options, (option) => Number(option.dataset.edited)));
for (const option of Array.from(languages.options)) {
  const { draft = "", edited } = option.dataset;
  const latest = drafts.recover({ language: option.value, source: draft, edited: Number(edited) });
  option.dataset.draft = latest.source;
  if (latest.edited > lastEdit && form.dataset.given === undefined) option.selected = true;
  lastEdit = Math.max(lastEdit, latest.edited);
}
loadDraft();
input.value = all("#input-1")[0]?.textContent ?? "";

editor.on("changes", (_own, changes) => {
  if (isCatchingUp) return;
  isJustPasted = changes.some(({ origin }) => origin === "paste");
  saveChange();
});
if (form.dataset.given !== undefined) takeGiven(given);
addEventListener("focus", catchUp);
editor.on("keydown", (_own, event) => {
  if (event.key === "Tab") Object.assign(event, { codemirrorIgnore: isLeaving || editor.isReadOnly() });
  else if (event.key !== "Shift") isLeaving = event.key === "Escape";
});
editor.on("blur", () => (isLeaving = false));
// A result grows as it comes in. It stays in view unless the student has turned to something else.
new ResizeObserver(() => {
  if (document.activeElement?.matches("#submit")) outcome.scrollIntoView({ block: "nearest" });
}).observe(outcome);
languages.addEventListener("change", switchLanguage);
for (const control of [picker, encodings]) control.addEventListener("change", () => attempt(openFiles));
if (tabs) {
  form.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  form.addEventListener("drop", dropFiles, { capture: true });
}
all("#reset")[0].addEventListener("click", () => {
  const question = tr("Replace your code with the starter code?");
  if (confirm(question)) work.setValue(chosen().starter ?? "");
});
all("#run")[0].addEventListener("click", runOwnInput);
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.dataset.run) return;
  input.value = document.getElementById(target.dataset.run)?.textContent ?? "";
  sample &&= Number(target.dataset.run.match(/\d+$/)?.[0] ?? sample);
  runOwnInput();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(submit);
});
