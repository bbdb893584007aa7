// Calls a function with the JSON lines on standard input; its result goes to descriptor 3.
// It keeps to the syntax of Node 12, which Ubuntu 22.04 has.
"use strict";

const fs = require("fs");
const { createRequire } = require("module");
const path = require("path");
const vm = require("vm");

/**
 * JSON in which a BigInt keeps every digit and a typed array is an array.
 * @param {unknown} value
 * @returns {string}
 */
function toJson(value) {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return `[${Array.from(/** @type {unknown[]} */ (value), toJson).join(",")}]`;
  }
  if (typeof value === "bigint" || typeof value === "number") return String(value);
  return JSON.stringify(value) || "undefined";
}

/** @typedef {(...values: unknown[]) => unknown} Solution */

/**
 * Runs a source that has `import` or `export`.
 * @param {string} source
 * @param {string} filename
 * @param {string} name
 * @returns {Promise<Solution>}
 */
async function loadModule(source, filename, name) {
  const found = `typeof ${name} === "function" ? ${name} : null`;
  const text = `${source}\n;export const grader_driver = ${found};\n//# sourceURL=${filename}`;
  const exported = await import(`data:text/javascript;base64,${Buffer.from(text).toString("base64")}`);
  return exported.grader_driver || exported[name] || exported.default;
}

/**
 * Runs the author's file as a module that is not the main one, and finds its function, which need
 * not be exported.
 * @param {string} filename
 * @param {string} name
 * @returns {Solution | Promise<Solution>}
 */
function load(filename, name) {
  const own = { exports: {} };
  const source = fs.readFileSync(filename, "utf8").replace(/^#!/, "//");
  const exported = `module.exports.${name} || module.exports`;
  const body = `${source}\n;return typeof ${name} === "function" ? ${name} : ${exported};`;
  const names = ["exports", "require", "module", "__filename", "__dirname"];
  const values = [own.exports, createRequire(filename), own, filename, path.dirname(filename)];
  let script;
  try {
    script = vm.compileFunction(body, names, { filename });
  } catch {
    return loadModule(source, filename, name); // its syntax has been checked, so it is of that kind
  }
  return script.apply(own.exports, values);
}

/** @param {Solution} solution */
function call(solution) {
  const lines = input.split("\n").slice(0, -1);
  return solution(...lines.map((line) => JSON.parse(line)));
}

const [name, file] = fs.readFileSync(path.join(__dirname, "grader_driver.txt"), "utf8").split("\n");
const input = fs.readFileSync(0, "utf8");
const loaded = load(path.join(__dirname, file), name);
Promise.resolve(loaded instanceof Promise ? loaded.then(call) : call(loaded)).then(
  (value) => {
    fs.writeFileSync(3, toJson(value) + "\n");
    process.exit(0);
  },
  (error) => {
    console.error(error); // before Node 15, a rejection that nobody handles is no failure
    process.exit(1);
  },
);
