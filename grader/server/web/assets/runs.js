// A run on the student's own input, and how its result is shown.

import { all, announce, api, make, tr } from "./dom.js";

/**
 * @typedef {object} Run
 * @property {string} verdict
 * @property {string} message
 * @property {number} time_ms
 * @property {number} memory_kib
 * @property {string} compile_output
 * @property {string[]} notes
 * @property {string} output
 * @property {string} printed
 * @property {string} stderr
 * @property {boolean | null} correct
 * @property {UnitTest[]} [tests]
 */

/**
 * @typedef {{name: string, verdict: string, message: string, visibility: string, file?: string, line?: number}} UnitTest
 */

/** Until the server tells of a run, or for two seconds in case that was missed. */
function news() {
  return new Promise((resume) => {
    document.addEventListener("run", resume, { once: true });
    setTimeout(resume, 2000);
  });
}

/**
 * @param {object} request
 * @returns {Promise<Run>}
 */
async function run(request) {
  const { id } = await api("POST", "/runs", request);
  for (;;) {
    const told = news();
    const { result } = await api("GET", `/runs/${id}`);
    if (result) return result;
    await told;
  }
}

/**
 * @param {string} heading
 * @param {string} text
 */
function block(heading, text) {
  const content = make("pre", "", text || make("span", "faint", tr("(nothing)")));
  content.tabIndex = 0;
  return make("div", "", make("h4", "", heading), content);
}

/**
 * As the table in a submission's result.
 * @param {UnitTest[]} tests
 */
function testTable(tests) {
  const rows = tests.map(({ name, verdict, message, visibility, file, line }) => {
    const cell = make("td", "", make("code", "", name));
    if (visibility === "hidden") cell.append(" ", make("span", "faint", tr("hidden")));
    if (line) cell.append(make("br", ""), make("code", "", `${file}:${line}`));
    if (message) cell.append(make("pre", "", message));
    return make("tr", "", cell, make("td", verdict === "AC" ? "good" : "bad", verdict));
  });
  return make("table", "unit-tests", make("tr", "", make("th", "", tr("Test")), make("th", "", tr("Verdict"))), ...rows);
}

/**
 * @param {Run} result
 * @param {string | undefined} expected the right output, if it is known
 */
function runCard(result, expected) {
  /** @type {Record<string, string>} */
  const names = {
    AC: tr("Finished"),
    CE: tr("Compile error"),
    RTE: tr("Run-time error"),
    TLE: tr("Time limit exceeded"),
    MLE: tr("Memory limit exceeded"),
    OLE: tr("Output limit exceeded"),
  };
  const isCompared = typeof result.correct === "boolean";
  if (isCompared) names.AC = result.correct ? tr("Right output") : tr("Wrong output");
  const { tests } = result;
  const passed = tests?.filter((test) => test.verdict === "AC").length ?? 0;
  const name = tests ? tr("{} of {} tests passed", passed, tests.length) : (names[result.verdict] ?? tr("Judge error"));
  const tone = result.verdict !== "AC" || result.correct === false ? "bad" : isCompared || tests ? "good" : "";
  const card = make("section", "card result", make("h2", tone, name));
  if (tests) {
    card.append(make("p", "facts", tr("This was only a run, so it does not count.")), testTable(tests));
  } else if (result.verdict !== "CE" && result.verdict !== "JE") {
    const usage = `${result.time_ms} ms · ${(result.memory_kib / 1024).toFixed(1)} MiB`;
    const outputs = make("div", "columns", block(tr("Your output"), result.output));
    if (expected !== undefined) outputs.append(block(tr("Expected output"), expected));
    card.append(make("p", "facts", usage), outputs);
  }
  for (const note of [result.message, ...result.notes]) if (note) card.append(make("p", "", note));
  for (const [heading, text] of [
    [tr("Printed"), result.printed],
    [tr("Standard error"), result.stderr],
    [tr("Compiler"), result.compile_output],
  ]) {
    if (text) card.append(block(heading, text));
  }
  return card;
}

/** @param {unknown} error */
export function noticeOf(error) {
  const notice = make("p", "notice wrong", /** @type {Error} */ (error).message);
  notice.setAttribute("role", "alert");
  return notice;
}

/**
 * The right output for an input that the page shows: a sample's, or the failing one's.
 * @param {string} input
 * @param {number} [sample] the only one that may be meant
 */
function answerTo(input, sample) {
  const shown = all(sample ? `#input-${sample}` : '[id^="input-"], #failing').find((one) => one.textContent?.trim() === input.trim());
  const answer =
    shown?.id === "failing" ? all("pre.expected")[0] : document.getElementById(shown?.id.replace("input", "answer") ?? "");
  return answer?.textContent?.endsWith("…") ? undefined : (answer?.textContent ?? undefined);
}

let isRunning = false;

/**
 * Runs a program, one at a time, and shows the result in the page's `trial`.
 * @param {() => Promise<object> | object} program as the API takes it
 * @param {string} input
 * @param {number} [sample] whose arguments and files it gets
 */
export async function tryOut(program, input, sample) {
  if (isRunning) return;
  const show = (/** @type {HTMLElement} */ card, /** @type {boolean} */ busy) => {
    isRunning = busy;
    all("#run")[0]?.setAttribute("aria-disabled", String(busy));
    all("#trial")[0].replaceChildren(card);
    card.scrollIntoView({ block: "nearest" });
  };
  const expected = answerTo(input, sample);
  show(make("section", "card", make("span", "working", tr("Running"))), true);
  try {
    const card = runCard(await run({ ...(await program()), input, expected, sample }), expected);
    show(card, false);
    announce(card.firstChild?.textContent ?? "");
  } catch (error) {
    show(noticeOf(error), false);
  }
}
