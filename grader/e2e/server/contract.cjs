// Holds replies to the OpenAPI file. A field that the file does not name is a failure here, though
// clients must allow for new ones.

const assert = require("node:assert/strict");
const Ajv = require("ajv/dist/2020");
const description = require("../../server/web/openapi.json");

function closed(value) {
  if (Array.isArray(value)) return value.map(closed);
  if (typeof value !== "object" || value === null) return value;
  const copy = Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, closed(inner)]));
  return copy.type === "object" && copy.properties ? { ...copy, additionalProperties: false } : copy;
}

const strict = closed(description);
const ajv = new Ajv({ strict: false, formats: { "date-time": /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/ } });
const validators = new Map();

/** Each `operationId` that has succeeded in this process. */
const exercised = new Set();

function checkReply(method, target, reply) {
  const [path, query] = target.split("?");
  const pattern = Object.keys(strict.paths).find((one) => new RegExp(`^${one.replace(/{\w+}/g, "[^/]+")}$`).test(path));
  const operation = strict.paths[pattern]?.[method.toLowerCase()];
  const where = `${method} ${target} gave ${reply.status} ${reply.text.slice(0, 300)}`;
  if (!operation) return assert.ok([404, 405].includes(reply.status), where);
  for (const name of new URLSearchParams(query).keys()) {
    assert.ok(operation.parameters?.some((one) => one.name === name), `${name} is not described`);
  }
  let response = operation.responses[reply.status];
  assert.ok(response, where);
  if (response.$ref) response = strict.components.responses[reply.status];
  if (reply.status < 300) exercised.add(operation.operationId);
  for (const header of Object.keys(response.headers ?? {})) assert.ok(reply.headers[header.toLowerCase()], where);
  assert.equal(reply.headers["content-type"], Object.keys(response.content ?? {})[0], where);
  const schema = response.content?.["application/json"]?.schema;
  if (!schema) return;
  if (!validators.has(schema)) validators.set(schema, ajv.compile({ ...schema, components: strict.components }));
  const validate = validators.get(schema);
  assert.ok(validate(reply.json), `${where}: ${JSON.stringify(validate.errors)}`);
}

module.exports = { checkReply, description, exercised };
