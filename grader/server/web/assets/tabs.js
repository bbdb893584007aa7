// The editor's tabs, for a problem that names its files. One editor shows each tab's document in turn.

import { all, make, tr } from "./dom.js";

/** @typedef {{filename: string, source: string | {base64: string}}} File as the API writes one */
/** @typedef {{name: string, doc: CodeMirror.Doc, isProvided: boolean, binary?: File["source"]}} Tab */

const isPattern = (/** @type {string} */ entry) => /[*?]/.test(entry);
const isBlank = (/** @type {Tab} */ tab) => !tab.binary && !tab.doc.getValue().trim();

/**
 * @param {string} name
 * @param {string} pattern
 */
function fits(name, pattern) {
  const parts = pattern.replace(/[.+^${}()|\\]/g, "\\$&").replaceAll("?", "[^/]").replaceAll("*", "[^/]*");
  return new RegExp(`^${parts}$`, "u").test(name) && !/(^|\/)\.|\\/.test(name);
}

export class Tabs {
  /** @type {Tab[]} */
  #own = [];
  /** @type {Tab[]} */
  #provided;
  /** @type {Tab | undefined} */
  #current;
  /** @type {string[]} the names and patterns that the problem asks for */
  #wanted = JSON.parse(all("#files")[0].dataset.submit ?? "[]");
  #list = all('#files [role="tablist"]')[0];
  #editor;
  #language;
  #changed;

  /**
   * @param {CodeMirror.Editor} editor
   * @param {DOMStringMap} language its `mode`, `extensions` and `starter`
   * @param {() => void} changed told of each change that the editor itself does not report
   */
  constructor(editor, language, changed) {
    this.#editor = editor;
    this.#language = language;
    this.#changed = changed;
    this.#provided = all("details[data-file]").map((one) => ({
      name: one.dataset.file ?? "",
      doc: CodeMirror.Doc(all("pre", one)[0].textContent ?? "", one.dataset.mode),
      isProvided: true,
    }));
    all("#panel")[0].setAttribute("role", "tabpanel");
    this.#list.addEventListener("keydown", (event) => this.#move(event));
    all("#add-file")[0]?.addEventListener("click", () => this.#add());
    all("#rename-file")[0]?.addEventListener("click", () => this.#rename());
    all("#remove-file")[0]?.addEventListener("click", () => this.#remove());
  }

  /** The text of a draft. It leaves out a file that is not text, which could be large. */
  getValue() {
    return JSON.stringify(this.#own.map((tab) => ({ filename: tab.name, source: tab.binary ? "" : tab.doc.getValue() })));
  }

  /**
   * Makes the tabs those of a draft. Undo brings back what each one held.
   * @param {string} draft
   */
  setValue(draft) {
    this.load(draft);
    this.#changed();
  }

  /**
   * Likewise, but it does not count as a change.
   * @param {string} draft
   */
  load(draft) {
    const files = this.#filesIn(draft);
    const starters = this.#filesIn(this.#language.starter ?? "[]");
    const named = this.#wanted.filter((entry) => !isPattern(entry));
    const lacking = starters.filter(({ filename }) => named.includes(filename) && !files.some((file) => file.filename === filename));
    const tabs = [...files, ...lacking].map((file) => this.#filled(file));
    const place = (/** @type {Tab} */ tab) => (named.includes(tab.name) ? named.indexOf(tab.name) : named.length);
    this.#own = tabs.length > 0 ? tabs.sort((a, b) => place(a) - place(b)) : starters.map((file) => this.#filled(file));
    this.#show(this.#all().find((tab) => tab === this.#current) ?? this.#own[0]);
  }

  /**
   * What is handed in. A tab that was left blank is a file that is missing.
   * @returns {File[]}
   */
  files() {
    const tabs = this.#own.filter((tab) => !isBlank(tab) || tab.name.endsWith("__init__.py"));
    if (tabs.length === 0) throw new Error(tr("There is no code to judge."));
    return tabs.map((tab) => ({ filename: tab.name, source: tab.binary ?? tab.doc.getValue() }));
  }

  /**
   * Takes files that were opened. An archive is the whole program, so other added files go.
   * @param {File[]} files
   * @param {boolean} isArchive
   * @returns {string} what it did, for the student
   */
  open(files, isArchive) {
    const names = files.map((file) => file.filename);
    const others = this.#own.filter((tab) => !names.includes(tab.name));
    const gone = others.filter((tab) => !this.#wanted.includes(tab.name) && (isArchive || isBlank(tab)));
    const starters = this.#filesIn(this.#language.starter ?? "[]");
    const typed = gone.filter((tab) => !isBlank(tab) && !starters.some((file) => file.source === tab.doc.getValue()));
    const list = (/** @type {Tab[]} */ tabs) => tabs.map((tab) => tab.name).join(", ");
    const removes = typed.length === 0 || confirm(tr("Remove {}, which the archive does not have?", list(typed)));
    const kept = this.#own.filter((tab) => !removes || !gone.includes(tab));
    const opened = files.map((file) => this.#filled(file));
    this.#own = Array.from(new Set([...kept, ...opened]));
    this.#show(this.#own.find((tab) => opened.includes(tab)) ?? this.#own[0]);
    this.#changed();
    const unchanged = isArchive ? others.filter((tab) => kept.includes(tab)) : [];
    return tr("Opened {}.", names.join(", ")) + (unchanged.length > 0 ? ` ${tr("The archive does not have {}.", list(unchanged))}` : "");
  }

  /** In a Makefile, only a real tab starts a command. */
  wantsRealTabs() {
    return /(^|\/)(gnu)?makefile$|\.mk$/i.test(this.#current?.name ?? "");
  }

  #all() {
    return [...this.#own, ...this.#provided];
  }

  /**
   * A draft that is older than the tabs is the text of the first.
   * @param {string} draft
   * @returns {File[]}
   */
  #filesIn(draft) {
    if (!/^\[({"filename":|]$)/.test(draft)) return [{ ...JSON.parse(this.#language.starter ?? "")[0], source: draft }];
    return JSON.parse(draft);
  }

  /**
   * The tab of that name, or a new one, with the file in it.
   * @param {File} file
   */
  #filled({ filename, source }) {
    const isText = typeof source === "string" && !source.includes("\0");
    const text = isText ? source : tr("This file is not text, and is handed in as it is.");
    const ending = filename.slice(filename.lastIndexOf("."));
    const isSource = this.#language.extensions?.split(" ").includes(ending) || /^\.h(h|pp|xx)?$/.test(ending);
    /** @type {Tab} */
    const tab = this.#own.find((one) => one.name === filename) ?? {
      name: filename,
      doc: CodeMirror.Doc(text, isSource ? this.#language.mode : "text/plain"),
      isProvided: false,
    };
    if (tab.doc.getValue() !== text) tab.doc.setValue(text);
    tab.binary = isText ? undefined : source;
    return tab;
  }

  /** @param {Tab} shown */
  #show(shown) {
    const hadFocus = this.#list.contains(document.activeElement);
    if (shown !== this.#current) this.#editor.swapDoc(shown.doc);
    this.#current = shown;
    this.#editor.setOption("readOnly", shown.isProvided || shown.binary !== undefined);
    this.#editor.setOption("indentWithTabs", this.wantsRealTabs());
    this.#list.replaceChildren(...this.#all().map((tab) => this.#buttonFor(tab)));
    const button = all("#current-tab")[0];
    all("#panel")[0].setAttribute("aria-labelledby", button.id);
    all("#panel")[0].classList.toggle("read-only", shown.isProvided);
    const isFixed = shown.isProvided || this.#wanted.includes(shown.name);
    for (const one of all("#rename-file, #remove-file")) one.toggleAttribute("disabled", isFixed);
    if (this.#own.length === 1) all("#remove-file")[0]?.setAttribute("disabled", "");
    if (hadFocus) button.focus();
  }

  /** @param {Tab} tab */
  #buttonFor(tab) {
    const isShown = tab === this.#current;
    const button = make("button", "", tab.name);
    if (tab.isProvided) button.append(" ", make("small", "", tr("read-only")));
    Object.assign(button, { type: "button", ariaSelected: String(isShown), tabIndex: isShown ? 0 : -1 });
    button.setAttribute("role", "tab");
    button.setAttribute("aria-controls", "panel");
    if (isShown) button.id = "current-tab";
    button.addEventListener("click", () => this.#show(tab));
    return button;
  }

  /** @param {KeyboardEvent} event */
  #move(event) {
    const tabs = this.#all();
    const here = tabs.findIndex((tab) => tab === this.#current);
    const next = { ArrowLeft: here - 1, ArrowRight: (here + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    const tab = next === undefined || event.altKey ? undefined : tabs.at(next);
    if (!tab) return;
    event.preventDefault();
    this.#show(tab);
  }

  /**
   * Asks until the name will do, or the student gives up.
   * @param {Tab} [renamed]
   */
  #askName(renamed) {
    const patterns = this.#wanted.filter(isPattern);
    let question = tr("Name the file like {}", patterns.join(", "));
    for (let name = renamed?.name ?? ""; (name = prompt(question, name)?.trim().normalize() ?? ""); ) {
      const lower = name.toLowerCase();
      const isTaken = this.#all().some((tab) => tab !== renamed && tab.name.toLowerCase() === lower);
      if (!isTaken && patterns.some(fits.bind(null, name))) return name;
      question = isTaken ? tr("There is already a file {}. Choose another name", name) : tr("This problem does not take {}. Name the file like {}", name, patterns.join(", "));
    }
    return "";
  }

  #add() {
    const filename = this.#askName();
    if (!filename) return;
    const tab = this.#filled({ filename, source: "" });
    this.#own.push(tab);
    this.#show(tab);
    this.#changed();
    this.#editor.focus();
  }

  #rename() {
    const old = this.#current;
    const filename = this.#askName(old);
    if (!old || !filename) return;
    const tab = this.#filled({ filename, source: old.binary ?? old.doc.getValue() });
    this.#own[this.#own.indexOf(old)] = tab;
    this.#show(tab);
    this.#changed();
  }

  #remove() {
    const old = this.#current;
    if (!old || !(isBlank(old) || confirm(tr("Remove {} and its text?", old.name)))) return;
    this.#own = this.#own.filter((tab) => tab !== old);
    this.#show(this.#own[0]);
    this.#changed();
    all("#current-tab")[0].focus();
  }
}
