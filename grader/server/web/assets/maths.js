import { all } from "./dom.js";

for (const element of all("x-equation")) {
  const displayMode = element.getAttribute("type") === "display";
  katex.render(element.textContent ?? "", element, { displayMode, throwOnError: false, strict: false });
}
