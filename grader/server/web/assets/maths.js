import { all } from "./dom.js";

// KaTeX sizes some arrows by a style attribute, which the content security policy refuses.
SVGElement.prototype.setAttribute = function (/** @type {string} */ name, /** @type {string} */ value) {
  if (name === "style") this.style.cssText = value;
  else Element.prototype.setAttribute.call(this, name, value);
};

for (const element of all("x-equation")) {
  const displayMode = element.getAttribute("type") === "display";
  katex.render(element.textContent ?? "", element, { displayMode, throwOnError: false, strict: false });
}
