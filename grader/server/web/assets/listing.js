// A submission's page: colours and numbers the lines of its source, marks the suspects among them,
// and runs its counterexample.

import { all, api, make } from "./dom.js";
import { tryOut } from "./runs.js";

for (const listing of all("pre.source")) {
  const text = listing.textContent ?? "";
  if (text.length > 200000) continue;
  listing.replaceChildren(make("span", "line"));
  CodeMirror.runMode(text.replace(/\n$/, ""), listing.dataset.mode ?? "text/plain", (token, style) => {
    listing.append(style ? make("span", style.replace(/\S+/g, "cm-$&"), token) : token);
    if (token === "\n") listing.append(make("span", "line"));
  });
}

function markSuspects() {
  const suspects = all(".suspects > li");
  for (const listing of all("pre.source")) {
    const own = suspects.filter(({ dataset }) => dataset.file === listing.dataset.file);
    const lines = own.map(({ dataset }) => Number(dataset.line));
    all(".line", listing).forEach((line, i) => line.classList.toggle("suspect", lines.includes(i + 1)));
  }
}

// Hints come after the verdict, when the result is replaced.
markSuspects();
new MutationObserver(markSuspects).observe(all("#result")[0], { childList: true });

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.dataset.run) return;
  const { problem, of } = all("#trial")[0].dataset;
  const program = async () => {
    const { language, files } = await api("GET", `/submissions/${of}/source`);
    return { problem, language, files };
  };
  tryOut(program, document.getElementById(target.dataset.run)?.textContent ?? "");
});
