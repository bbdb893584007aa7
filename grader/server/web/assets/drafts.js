// Keeps the editor's text in this browser from the first key, until the server has it.

import { all, api, beforeLogOut, now, preference, tr } from "./dom.js";

/** @typedef {{language: string, source: string, edited: number}} Draft */

export class Drafts {
  /** @type {Map<string, Draft>} by language */
  #unsaved = new Map();
  #latest = 0;
  #timer = 0;
  #isSaving = false;
  #hasFailed = false;
  #isKept = true;
  #path;
  #status;

  /**
   * @param {string} problem
   * @param {HTMLElement} status
   */
  constructor(problem, status) {
    this.#path = `/problems/${encodeURIComponent(problem)}/drafts`;
    this.#status = status;
    document.addEventListener("visibilitychange", () => this.save());
    addEventListener("blur", () => this.save());
    const saveNow = () => {
      this.#isSaving = false;
      return this.save();
    };
    beforeLogOut.push(saveNow);
    addEventListener("beforeunload", (event) => {
      if (this.#unsaved.size > 0 && !this.#isKept) event.preventDefault();
      saveNow();
    });
  }

  /** @param {string} language */
  #name(language) {
    return `draft ${all('meta[name="csrf"]')[0].dataset.user} ${this.#path} ${language}`;
  }

  /**
   * @param {string} language
   * @returns {Draft | null}
   */
  #kept(language) {
    return JSON.parse(preference(this.#name(language)) ?? "null");
  }

  /** @param {Draft} draft */
  #queue(draft) {
    this.#latest = Math.max(this.#latest, draft.edited);
    this.#unsaved.delete(draft.language);
    this.#unsaved.set(draft.language, draft);
    this.#timer ||= window.setTimeout(() => this.save(), 2000);
  }

  /**
   * The later of the server's draft and one that never reached it from this browser.
   * @param {Draft} saved
   */
  recover(saved) {
    this.#latest = Math.max(this.#latest, saved.edited);
    const kept = this.#kept(saved.language);
    if (kept && kept.edited > saved.edited) {
      this.#queue(kept);
      return kept;
    }
    preference(this.#name(saved.language), null);
    return saved;
  }

  /**
   * @param {string} language
   * @param {string} source
   */
  change(language, source) {
    const draft = { language, source, edited: Math.max(now(), this.#latest + 1) };
    const text = JSON.stringify(draft);
    this.#isKept = preference(this.#name(language), text) === text;
    if (!this.#hasFailed) this.#status.textContent = "";
    this.#queue(draft);
  }

  /**
   * The server's, or none if anything was typed here meanwhile.
   * @returns {Promise<Draft[]>}
   */
  async changedElsewhere() {
    const latest = this.#latest;
    if (this.#unsaved.size > 0) return [];
    const reply = await api("GET", this.#path).catch(() => null);
    return reply && latest === this.#latest ? reply.drafts.map((/** @type {Draft} */ one) => this.recover(one)) : [];
  }

  async save() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#isSaving || this.#unsaved.size === 0) return;
    this.#isSaving = true;
    try {
      for (const [language, draft] of Array.from(this.#unsaved)) {
        await api("PUT", this.#path, draft).catch((error) => {
          // Sending it again would not help. The next key makes this text the later one.
          if (error.cause === 409 && this.#unsaved.get(language) === draft) this.#unsaved.delete(language);
          if (error.cause !== 409 || this.#kept(language)?.edited === draft.edited) throw error;
        });
        if (this.#unsaved.get(language) === draft) this.#unsaved.delete(language);
        if (this.#kept(language)?.edited === draft.edited) preference(this.#name(language), null);
      }
      this.#hasFailed = false;
      if (this.#unsaved.size === 0) this.#status.textContent = tr("Draft saved");
    } catch (error) {
      this.#hasFailed = true;
      const state = this.#isKept
        ? tr("Draft kept only in this browser: ")
        : tr("Draft not saved: ");
      this.#status.textContent = state + /** @type {Error} */ (error).message;
    }
    this.#isSaving = false;
    if (this.#unsaved.size > 0) this.#timer ||= window.setTimeout(() => this.save(), 4000);
  }
}
