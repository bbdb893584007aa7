// Colours and numbers the lines of a submission's source.

import { all, make } from "./dom.js";
import { modeOf } from "./modes.js";

for (const listing of all("pre.source")) {
  const text = listing.textContent ?? "";
  if (text.length > 200000) continue;
  listing.replaceChildren(make("span", "line"));
  CodeMirror.runMode(text.replace(/\n$/, ""), modeOf(listing.dataset.language ?? ""), (token, style) => {
    listing.append(style ? make("span", style.replace(/\S+/g, "cm-$&"), token) : token);
    if (token === "\n") listing.append(make("span", "line"));
  });
}
