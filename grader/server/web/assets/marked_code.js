// Colours the files of a marked submission, whose lines have comments between them.

import { all, make } from "./dom.js";

for (const file of all(".marked-file")) {
  const lines = all("[data-line]", file);
  const text = lines.map((line) => line.textContent).join("\n");
  if (text === "" || text.length > 200000) continue;
  for (const line of lines) line.replaceChildren();
  let at = 0;
  CodeMirror.runMode(text, file.dataset.mode || "text/plain", (token, style) => {
    if (token === "\n") at += 1;
    else lines[at]?.append(style ? make("span", style.replace(/\S+/g, "cm-$&"), token) : token);
  });
}
