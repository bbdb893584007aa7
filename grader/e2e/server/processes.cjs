// Signals for a process that a test has started, and for those that it has started in turn.

const assert = require("node:assert/strict");
const fs = require("node:fs");

function descendantsOf(pid) {
  const read = (get) => {
    try {
      return get();
    } catch {
      return []; // it has just ended
    }
  };
  const children = read(() => fs.readdirSync(`/proc/${pid}/task`)).flatMap((task) =>
    read(() => fs.readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").match(/\d+/g) ?? []),
  );
  return children.flatMap((child) => [Number(child), ...descendantsOf(child)]);
}

function signalAll(pids, signal) {
  for (const pid of pids) {
    try {
      process.kill(pid, signal);
    } catch (error) {
      assert.equal(error.code, "ESRCH");
    }
  }
}

/** As a virtual machine's pause does. Returns what ends it. */
function freeze(child) {
  child.kill("SIGSTOP");
  const own = descendantsOf(child.pid);
  signalAll(own, "SIGSTOP");
  return () => {
    signalAll(descendantsOf(child.pid), "SIGCONT");
    child.kill("SIGCONT");
  };
}

module.exports = { descendantsOf, freeze, signalAll };
