// Runs before anything is drawn, so that a chosen theme does not flash.
document.documentElement.classList.add("has-scripts");
try {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
} catch {
  // Storage is switched off, and the system's theme holds.
}
