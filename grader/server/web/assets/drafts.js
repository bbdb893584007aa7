// Saves the editor's text on the server: soon after it changes, and as the page is left.

import { api, tr } from "./dom.js";

export class Drafts {
  /** @type {Map<string, string>} by language */
  #unsaved = new Map();
  #changes = 0;
  #timer = 0;
  #isSaving = false;
  #hasFailed = false;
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
    addEventListener("beforeunload", (event) => {
      const isLarge = Array.from(this.#unsaved.values()).some((text) => text.length > 12000);
      if (this.#unsaved.size > 0 && (this.#hasFailed || isLarge)) event.preventDefault();
      this.#isSaving = false;
      this.save();
    });
  }

  /**
   * @param {string} language
   * @param {string} source
   */
  change(language, source) {
    this.#changes += 1;
    this.#unsaved.delete(language);
    this.#unsaved.set(language, source);
    if (!this.#hasFailed) this.#status.textContent = "";
    this.#timer ||= window.setTimeout(() => this.save(), 2000);
  }

  /**
   * The server's, or none if anything was typed here meanwhile.
   * @returns {Promise<{language: string, source: string}[]>}
   */
  async changedElsewhere() {
    const changes = this.#changes;
    if (this.#unsaved.size > 0) return [];
    const reply = await api("GET", this.#path).catch(() => null);
    return reply && changes === this.#changes ? reply.drafts : [];
  }

  async save() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#isSaving || this.#unsaved.size === 0) return;
    this.#isSaving = true;
    try {
      for (const [language, source] of Array.from(this.#unsaved)) {
        await api("PUT", this.#path, { language, source });
        if (this.#unsaved.get(language) === source) this.#unsaved.delete(language);
      }
      this.#hasFailed = false;
      if (this.#unsaved.size === 0) this.#status.textContent = tr("Draft saved", "임시 저장됨");
    } catch (error) {
      this.#hasFailed = true;
      const { message } = /** @type {Error} */ (error);
      this.#status.textContent = tr("Draft not saved: ", "임시 저장 실패: ") + message;
    }
    this.#isSaving = false;
    if (this.#unsaved.size > 0) this.#timer ||= window.setTimeout(() => this.save(), 4000);
  }
}
