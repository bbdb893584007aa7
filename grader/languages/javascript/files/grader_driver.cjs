// Calls a function with the JSON lines on standard input; its result goes to descriptor 3.
// It keeps to the syntax of Node 12, which Ubuntu 22.04 has.
"use strict";

const fs = require("fs");
const { createRequire } = require("module");
const path = require("path");
const { pathToFileURL } = require("url");
const vm = require("vm");

const MOST_NODES = 2000000;

/** @typedef {{val: unknown, [link: string]: unknown}} LinkedNode */

class ListNode {
  /** @param {ListNode | null} next */
  constructor(val = 0, next = null) {
    this.val = val;
    this.next = next;
  }
}

class TreeNode {
  /**
   * @param {TreeNode | null} left
   * @param {TreeNode | null} right
   */
  constructor(val = 0, left = null, right = null) {
    this.val = val;
    this.left = left;
    this.right = right;
  }
}

/**
 * Of a list or a tree: level by level, without the nulls at the end.
 * @param {LinkedNode} first
 */
function valuesFrom(first) {
  const links = "left" in first ? ["left", "right"] : ["next"];
  /** @type {unknown[]} */
  const items = [first];
  let end = 0;
  for (let i = 0, seen = 0; i < items.length && seen < MOST_NODES; i++) {
    const node = /** @type {LinkedNode | null} */ (items[i]);
    if (!node) continue;
    for (const link of links) items.push(node[link] || null);
    items[i] = node.val;
    end = i + 1;
    seen++;
  }
  return items.slice(0, end);
}

/** @type {(ListNode | TreeNode)[]} */
const madeNodes = [];

/**
 * @param {unknown} value
 * @param {string} kind such as `ListNode[]`; empty for a value that is passed as it is
 * @returns {unknown}
 */
function toArgument(value, kind) {
  if (!kind) return value;
  if (!Array.isArray(value)) return madeNodes.find((node) => node.val === value) || null;
  if (kind.endsWith("[]")) return value.map((item) => toArgument(item, kind.slice(0, -2)));
  const Made = kind === "ListNode" ? ListNode : TreeNode;
  const items = value.map((item) => (item === null ? null : new Made(item)));
  let next = 1;
  const child = () => items[next++] || null;
  for (const node of items) {
    if (!node) continue;
    Object.assign(node, Made === ListNode ? { next: child() } : { left: child(), right: child() });
    madeNodes.push(node);
  }
  return items[0] || null;
}

/**
 * JSON in which a BigInt keeps every digit and a typed array is an array.
 * @param {unknown} value
 * @returns {string}
 */
function toJson(value) {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return `[${Array.from(/** @type {unknown[]} */ (value), toJson).join(",")}]`;
  }
  if (value && typeof value === "object" && "val" in value) {
    return toJson(valuesFrom(/** @type {LinkedNode} */ (value)));
  }
  if (typeof value === "bigint" || typeof value === "number") return String(value);
  return JSON.stringify(value) || "undefined";
}

/** @typedef {(...values: unknown[]) => unknown} Solution */

let usesPriorityQueue = false;

/** @param {string} id of one of sitePackages */
function requireOfSite(id) {
  const exported = require(id);
  if (id.endsWith("priority-queue") && !usesPriorityQueue) {
    usesPriorityQueue = true;
    console.error("[the source uses the package priority-queue]");
  }
  return exported;
}

/** Defines LeetCode's names, as far as their packages are installed. Each loads when it is used. */
function importSitePackages() {
  const ownFolder = path.join(process.execPath, "../../lib/node_modules");
  module.paths.push(ownFolder, "/usr/local/lib/node_modules", "/usr/share/nodejs");
  for (const [id, names] of Object.entries(sitePackages)) {
    try {
      require.resolve(id);
    } catch {
      continue;
    }
    for (const name of names.split(" ")) {
      /** @param {unknown} value */
      const set = (value) => void Object.defineProperty(global, name, { value, writable: true });
      const get = () => {
        const value = name === "_" ? requireOfSite(id) : requireOfSite(id)[name];
        set(value);
        return value;
      };
      Object.defineProperty(global, name, { get, set, configurable: true });
    }
  }
}

/**
 * What `require` is in the author's file.
 * @param {string} filename
 */
function requireFrom(filename) {
  const own = createRequire(filename);
  /** @param {string} id */
  const isOfSite = (id) => Object.keys(sitePackages).some((name) => `${id}/`.startsWith(`${name}/`));
  /** @param {string} id */
  const either = (id) => (isOfSite(id) ? requireOfSite(id) : own(id));
  return imports === "all" ? Object.assign(either, own) : own;
}

/**
 * Runs a source that has `import` or `export`, by way of a copy that exports its function.
 * @param {string} filename
 * @param {string} name
 * @returns {Promise<Solution>}
 */
async function loadModule(filename, name) {
  const copy = path.join(path.dirname(filename), "grader_driver_module.mjs");
  const exported = await import(pathToFileURL(copy).href);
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
  const values = [own.exports, requireFrom(filename), own, filename, path.dirname(filename)];
  let script;
  try {
    script = vm.compileFunction(body, names, { filename });
  } catch {
    return loadModule(filename, name); // its syntax has been checked, so it is of that kind
  }
  return script.apply(own.exports, values);
}

/** @typedef {new (...values: unknown[]) => Record<string, Solution>} Class */

/**
 * @param {number} number of the call in grader_driver.json
 * @param {unknown[]} values
 */
function argumentsOf(number, values) {
  return values.map((value, i) => toArgument(value, calls[number][2][i]));
}

/**
 * @param {unknown} Own the author's class
 * @param {[number, ...unknown[]][]} steps
 */
function callMethods(Own, steps) {
  const instance = new /** @type {Class} */ (Own)(...argumentsOf(0, steps[0].slice(1)));
  const results = steps.slice(1).map(([number, ...values]) => {
    const [name, gives] = calls[number];
    const result = instance[name](...argumentsOf(number, values));
    return gives === "result" && result !== undefined ? toJson(result) : "null";
  });
  return `[${["null"].concat(results).join(",")}]`;
}

/**
 * Whether a result is something to call or to wait for.
 * @param {unknown} value
 */
function isCode(value) {
  const kind = Object.prototype.toString.call(value);
  if (/Function|Generator|Promise/.test(kind)) return true;
  const members = kind === "[object Object]" ? Object.values(Object(value)) : [];
  return members.some((member) => typeof member === "function");
}

/**
 * @param {unknown} own the author's function, or its class
 * @returns {string | Promise<string>}
 */
function call(own) {
  const lines = input.split("\n").slice(0, -1);
  const values = lines.map((line) => JSON.parse(line));
  if (calls.length > 1) return callMethods(own, values[0]);
  const [name, gives] = calls[0];
  const given = argumentsOf(0, values);
  const returned = owner
    ? new /** @type {Class} */ (own)()[name](...given)
    : /** @type {Solution} */ (own)(...given);
  if (imports === "all" && isCode(returned)) console.error("[the function returned code, not data]");
  return Promise.resolve(returned).then((result) => {
    if (gives === "length") return toJson([result, given[0]]);
    const isInPlace = gives === "nothing" || (gives === "either" && result === undefined);
    return toJson(isInPlace ? given[0] : result);
  });
}

/** @type {[string, string, string, [string, string, string[]][], Record<string, string>]} */
const [file, owner, imports, calls, sitePackages] = JSON.parse(
  fs.readFileSync(path.join(__dirname, "grader_driver.json"), "utf8"),
);
const input = fs.readFileSync(0, "utf8");
if (imports) Object.assign(global, { ListNode, TreeNode });
if (imports === "all") importSitePackages();
const loaded = load(path.join(__dirname, file), owner || calls[0][0]);
Promise.resolve(loaded instanceof Promise ? loaded.then(call) : call(loaded)).then(
  (json) => {
    fs.writeFileSync(3, json + "\n");
    process.exit(0);
  },
  (error) => {
    console.error(error); // before Node 15, a rejection that nobody handles is no failure
    process.exit(1);
  },
);
