// Finds the project's own frames on the stack, the awaiting ones included.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const { fileURLToPath } = require("node:url");

const ROOT = fs.realpathSync(process.env.AUGUR_ROOT ?? ".") + path.sep;
const LIBRARY = /(^|\/)(node_modules|\.yarn)\//;
const TEST = /(^|\/)(tests?|specs?|__tests__)\/|[._-](test|spec)\.\w+$/;
const DEEPEST = 64;

/** A line such as `at async Shop.buy (/app/shop.js:12:5)`, or one without a name. */
const FRAME = /^\s*at (?:async )?(?:(.+?) \()?(.+?):(\d+):\d+\)?$/;
const PARALLEL = /^\s*at async Promise\.\w+ \(index (\d+)\)/;

/**
 * @typedef {object} Call
 * @property {string} path
 * @property {string} line
 * @property {string} method
 * @property {boolean} inTest
 * @property {string} branch which of the promises of a Promise.all it awaits, if any
 */

/** @type {Map<string, string | undefined>} */
const paths = new Map();

/** @type {Call[]} */
let resumed = [];

/**
 * Innermost first. It reads the stack as text, since that is where the source maps of TypeScript and
 * of test runners are applied.
 */
function projectCalls() {
  /** @type {Call[]} */
  const calls = [];
  let branch = "";
  for (const text of stackText().split("\n")) {
    const [, name = "", file = "", line = ""] = FRAME.exec(text) ?? [];
    if (file === __filename && name.endsWith("resume")) {
      // What lies beyond only happened to free the connection.
      return calls.concat(resumed);
    }
    branch = PARALLEL.exec(text)?.[1] ?? branch;
    const relative = projectPath(file);
    if (relative) {
      const method = name.replace(/^(Object|Module|exports)\.|.*<anonymous>| \[as .*/g, "");
      calls.push({ path: relative, line, method, inTest: TEST.test(relative), branch });
      branch = "";
    }
  }
  return calls;
}

/**
 * Runs a callback as if the given calls had made it.
 *
 * @template T
 * @param {Call[]} calls
 * @param {() => T} callback
 */
function resume(calls, callback) {
  const outer = resumed;
  resumed = calls;
  try {
    return callback();
  } finally {
    resumed = outer;
  }
}

/**
 * The outermost call that a test makes into the application, and its callers; or none.
 *
 * @param {Call[]} calls
 */
function entrance(calls) {
  const index = calls.findLastIndex((call, at) => !call.inTest && calls[at + 1]?.inTest);
  return index < 0 ? [] : calls.slice(index);
}

/** Jest runs a test file in a realm of its own, and maps the stacks of that realm's errors only. */
let RealmError = Error;

/** @param {typeof globalThis} realm */
function useRealm(realm) {
  RealmError = realm.Error;
}

function stackText() {
  const limit = RealmError.stackTraceLimit;
  RealmError.stackTraceLimit = DEEPEST;
  try {
    return String(new RealmError().stack);
  } finally {
    RealmError.stackTraceLimit = limit;
  }
}

/** @param {string} file */
function projectPath(file) {
  if (!paths.has(file)) {
    const absolute = file.startsWith("file://") ? fileURLToPath(file) : file;
    const ours = absolute.startsWith(ROOT) && !absolute.startsWith(__dirname + path.sep);
    const relative = absolute.slice(ROOT.length).replaceAll(path.sep, "/");
    paths.set(file, ours && !LIBRARY.test(relative) ? relative : undefined);
  }
  return paths.get(file);
}

module.exports = { projectCalls, resume, entrance, useRealm };
