// A test's own look into PostgreSQL.

const { execFileSync } = require("node:child_process");
const { randomBytes } = require("node:crypto");
const fs = require("node:fs");

/** Debian keeps a folder of programs for each version, off the PATH. */
function programOf(name) {
  const top = "/usr/lib/postgresql";
  const versions = fs.existsSync(top) ? fs.readdirSync(top).sort((a, b) => b - a) : [];
  const latest = versions.find((version) => fs.existsSync(`${top}/${version}/bin/postgres`));
  return latest ? `${top}/${latest}/bin/${name}` : name;
}

/** The rows of a SELECT. Any other statements give none. */
function query(url, statement) {
  const command = statement.startsWith("SELECT") ? `SELECT json_agg(found) FROM (${statement}) found` : statement;
  const options = { env: { PATH: process.env.PATH, PGCLIENTENCODING: "UTF8" }, stdio: "pipe", maxBuffer: 1 << 28 };
  const text = execFileSync(programOf("psql"), ["-XAtq", "-d", url, "-c", command], options).toString().trim();
  return text ? JSON.parse(text) : [];
}

/** The URL of an empty database beside that one, if there is one. */
function newDatabase(url, clauses = "") {
  if (!url) return undefined;
  const name = `d${randomBytes(6).toString("hex")}`;
  query(url, `CREATE DATABASE ${name} ${clauses}`);
  return url.replace(/\w+$/, name);
}

module.exports = { newDatabase, programOf, query };
