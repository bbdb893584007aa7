/**
 * CodeMirror's name for a language's syntax.
 * @param {string} id
 */
export function modeOf(id) {
  /** @type {Record<string, string>} */
  const modes = {
    c: "text/x-csrc",
    cpp: "text/x-c++src",
    java: "text/x-java",
    python: "text/x-python",
    pypy: "text/x-python",
    javascript: "text/javascript",
    rust: "text/x-rustsrc",
    go: "text/x-go",
  };
  return modes[id.replace(/\d+$/, "")] ?? "text/plain";
}
