// The harness of JavaScript, as languages/repairing.hpp describes it. All jobs share one process,
// in which the ways to read input, to print and to exit are replaced.
"use strict";

const fs = require("fs");
const path = require("path");
const { PassThrough } = require("stream");
const util = require("util");
const vm = require("vm");

const MOST_EVENTS = 5000;
const { readFileSync, writeSync } = fs;
const plan = readFileSync(0);
let position = 0;

/** @returns {number[]} */
function nextNumbers() {
  const start = position;
  position = plan.indexOf("\n", start) + 1;
  return plan.toString("utf8", start, position).split(" ").map(Number);
}

const [descriptor, inputCount, jobCount] = nextNumbers();
const inputs = Array.from({ length: inputCount }, () => {
  const [length] = nextNumbers();
  position += length;
  return plan.subarray(position - length, position);
});

const job = { input: plan, limit: 0, trace: 0, steps: 0, events: 0, status: 0, output: "" };
/** @type {Set<number>} */
const seen = new Set();
/** @type {PassThrough | undefined} */
let stdin;

/**
 * @param {string} letter
 * @param {string | number} text
 */
function mark(letter, text) {
  job.output += `\x1e\x1f${letter}${text}\n`;
}

/** @param {number} status */
function end(status) {
  if (job.status < 0) job.status = status;
}

/**
 * @param {unknown} target a descriptor
 * @param {unknown} data
 */
function write(target, data) {
  if (target === descriptor && job.status < 0) job.output += data;
  return true;
}

function isTracing() {
  return job.trace === 2 && ++job.events < MOST_EVENTS;
}

const given = {
  grader_variant: 0,
  grader_step() {
    if (++job.steps <= job.limit) return false;
    end(2);
    throw new Error("too many steps");
  },
  /** @param {number} statement */
  grader_hit(statement) {
    if (isTracing() || (job.trace > 0 && !seen.has(statement))) mark("H", statement);
    if (job.trace > 0) seen.add(statement);
    return false;
  },
  /**
   * @param {number} place
   * @param {unknown} value
   */
  grader_value(place, value) {
    if (!isTracing() || (value instanceof Object && !Array.isArray(value))) return;
    const text = util.inspect(value, { maxArrayLength: 20, breakLength: Infinity, compact: true });
    mark("V", `${place} ${text.slice(0, 80).replace(/\n/g, " ")}`);
  },
};

/** The driver of a function compiles the same source for every job. */
function rememberCompiling() {
  const { compileFunction } = vm;
  /** @type {Map<string, ReturnType<typeof compileFunction>>} */
  const made = new Map();
  vm.compileFunction = (source, names, options) => {
    const compiled = made.get(source) || compileFunction(source, names, options);
    made.set(source, compiled);
    return compiled;
  };
}

function replaceStreams() {
  Object.assign(process.stdout, { write: write.bind(null, 1) });
  Object.assign(fs, {
    writeSync: write,
    writeFileSync: write,
    /** @type {(file: string | number, how?: BufferEncoding | {encoding: BufferEncoding}) => unknown} */
    readFileSync(file, how) {
      if (file !== 0 && file !== "/dev/stdin") return readFileSync(file, how);
      return how ? job.input.toString(typeof how === "string" ? how : how.encoding) : job.input;
    },
  });
  Object.defineProperty(process, "stdin", {
    get() {
      if (!stdin) (stdin = Object.assign(new PassThrough(), { fd: 0 })).end(job.input);
      return stdin;
    },
  });
  process.exit = (code) => {
    end(code ? 1 : 0);
    throw new Error("exit");
  };
  console.error = () => {};
  process.on("uncaughtException", () => end(1));
  process.on("unhandledRejection", () => end(1));
}

/** @param {string} filename */
function start(filename) {
  const source = readFileSync(filename, "utf8").replace(/^#!/, "//");
  for (const file of Object.keys(require.cache)) {
    if (file.startsWith(__dirname + "/")) Reflect.deleteProperty(require.cache, file);
  }
  const own = { exports: {} };
  const ownRequire = Object.assign(require.bind(null), require, { main: own });
  const names = ["exports", "require", "module", "__filename", "__dirname"];
  try {
    vm.compileFunction(source, names)(own.exports, ownRequire, own, filename, __dirname);
  } catch {
    end(1);
  }
}

async function main() {
  const [entry] = JSON.parse(readFileSync(path.join(__dirname, "grader_batch.json"), "utf8"));
  Object.assign(global, given);
  const globals = new Set(Object.keys(global));
  rememberCompiling();
  replaceStreams();
  for (let i = 0; i < jobCount; i++) {
    const [variant, number, limit, trace] = nextNumbers();
    Object.assign(global, { grader_variant: variant });
    Object.assign(job, { input: inputs[number], limit, trace, steps: 0, events: 0, status: -1 });
    stdin = undefined;
    seen.clear();
    writeSync(descriptor, job.output + "\x1e\x1fB\n");
    job.output = "";
    start(path.join(__dirname, entry));
    await new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
    end(0);
    mark("S", job.steps);
    mark("E", job.status);
    for (const name of Object.keys(global)) {
      if (!globals.has(name)) Reflect.deleteProperty(global, name);
    }
  }
  writeSync(descriptor, job.output);
}

main();
