// A submission's page: colours and numbers the lines of its source, and runs its counterexample.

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

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.dataset.run) return;
  const { problem, of } = all("#trial")[0].dataset;
  const program = async () => {
    const { language, files } = await api("GET", `/submissions/${of}/source`);
    return { problem, language, files };
  };
  tryOut(program, document.getElementById(target.dataset.run)?.textContent ?? "");
});
