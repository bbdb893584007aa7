// A run on the student's own input, and how its result is shown.

import { api, make, tr } from "./dom.js";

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
export async function run(request) {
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
  const content = make("pre", "", text || make("span", "faint", tr("(nothing)", "(없음)")));
  content.tabIndex = 0;
  return make("div", "", make("h4", "", heading), content);
}

/**
 * @param {Run} result
 * @param {string | undefined} expected a sample's answer, if that was the input
 */
export function runCard(result, expected) {
  /** @type {Record<string, string>} */
  const names = {
    AC: tr("Finished", "실행 완료"),
    CE: tr("Compile error", "컴파일 에러"),
    RTE: tr("Run-time error", "런타임 에러"),
    TLE: tr("Time limit exceeded", "시간 초과"),
    MLE: tr("Memory limit exceeded", "메모리 초과"),
    OLE: tr("Output limit exceeded", "출력 초과"),
  };
  const name = names[result.verdict] ?? tr("Judge error", "채점 오류");
  const card = make("section", "card result", make("h2", result.verdict === "AC" ? "" : "bad", name));
  if (result.verdict !== "CE" && result.verdict !== "JE") {
    const usage = `${result.time_ms} ms · ${(result.memory_kib / 1024).toFixed(1)} MiB`;
    const outputs = make("div", "columns", block(tr("Your output", "내 출력"), result.output));
    if (expected !== undefined) outputs.append(block(tr("The sample’s output", "예제 출력"), expected));
    card.append(make("p", "facts", usage), outputs);
  }
  for (const note of [result.message, ...result.notes]) if (note) card.append(make("p", "", note));
  for (const [heading, text] of [
    [tr("Printed", "함수가 출력한 내용"), result.printed],
    [tr("Standard error", "표준 에러"), result.stderr],
    [tr("Compiler", "컴파일러 메시지"), result.compile_output],
  ]) {
    if (text) card.append(block(heading, text));
  }
  return card;
}
