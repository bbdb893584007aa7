// Calls a function with the JSON lines on standard input; its result goes to descriptor 3.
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
  return JSON.stringify(value) ?? "undefined";
}

/**
 * Runs the author's file as a module that is not the main one, and finds its function, which need
 * not be exported.
 * @param {string} filename
 * @param {string} name
 * @returns {(...values: unknown[]) => unknown}
 */
function load(filename, name) {
  const own = { exports: {} };
  const source = fs.readFileSync(filename, "utf8").replace(/^#!/, "//");
  const exported = `module.exports.${name} ?? module.exports`;
  const body = `${source}\n;return typeof ${name} === "function" ? ${name} : ${exported};`;
  const names = ["exports", "require", "module", "__filename", "__dirname"];
  const values = [own.exports, createRequire(filename), own, filename, path.dirname(filename)];
  return vm.compileFunction(body, names, { filename }).apply(own.exports, values);
}

const [name, file] = fs.readFileSync(path.join(__dirname, "grader_driver.txt"), "utf8").split("\n");
const lines = fs.readFileSync(0, "utf8").split("\n").slice(0, -1);
const result = load(path.join(__dirname, file), name)(...lines.map((line) => JSON.parse(line)));
Promise.resolve(result).then((value) => {
  fs.writeFileSync(3, toJson(value) + "\n");
  process.exit(0);
});
