// What the process is doing: which test, and which request.
"use strict";

const { AsyncLocalStorage } = require("node:async_hooks");
const stack = require("./stack.cjs");

/**
 * A request, or a test's call into the application. Its name may become known only later.
 *
 * @typedef {{ id: string, name: () => string, isOver: () => boolean }} Work
 */

/** @type {AsyncLocalStorage<Work | undefined>} */
const storage = new AsyncLocalStorage();

/** @type {Map<string, Work>} */
const callsFromTests = new Map();
const prefix = `${process.pid}-${require("node:worker_threads").threadId}-${process.hrtime.bigint().toString(36)}`;
let count = 0;

/** @type {string | undefined} */
let announcedByRunner;

/** @type {any} */
let realm = globalThis;

/**
 * @param {() => string} name
 * @param {() => boolean} isOver
 * @returns {Work}
 */
function newWork(name, isOver) {
  return { id: `${prefix}-${++count}`, name, isOver };
}

/**
 * @template T
 * @param {Work | undefined} work
 * @param {() => T} callback
 */
function doing(work, callback) {
  return storage.run(work, callback);
}

/**
 * A driver calls back from its socket, which belongs to whichever request first opened it. This
 * gives the callback its caller's request.
 *
 * @param {Function} callback
 * @param {import("./stack.cjs").Call[]} calls
 */
function bound(callback, calls = []) {
  const work = storage.getStore();
  /** @type {(this: unknown, ...values: unknown[]) => unknown} */
  return function (...values) {
    return doing(work, () => stack.resume(calls, () => callback.apply(this, values)));
  };
}

/** The work that the running code does, and the calls to show for it. */
function origin() {
  const calls = stack.projectCalls();
  const request = storage.getStore();
  return request && !request.isOver()
    ? { work: request, calls: calls.filter((call) => !call.inTest) }
    : { work: callFromTest(calls), calls };
}

/**
 * Frames have no identity, so the same function from the same lines is the same call, until the
 * test sends a statement of its own.
 *
 * @param {import("./stack.cjs").Call[]} calls
 */
function callFromTest(calls) {
  const [entered, ...callers] = stack.entrance(calls);
  if (!entered) {
    if (calls[0]?.inTest) {
      callsFromTests.clear();
    }
    return undefined;
  }
  const [caller] = callers;
  const place = [testName(), entered.path, caller?.path, caller?.line, caller?.branch].join();
  const work = callsFromTests.get(place) ?? newWork(() => entered.method, () => false);
  callsFromTests.set(place, work);
  return work;
}

/** @param {string} name */
function beginTest(name) {
  announcedByRunner = name;
}

/** @param {typeof globalThis} driversRealm */
function useRealm(driversRealm) {
  realm = driversRealm;
  stack.useRealm(driversRealm);
}

/** @returns {string | undefined} */
function testName() {
  const vitest = realm.__vitest_worker__?.current;
  return announcedByRunner ?? (vitest?.type === "test" ? vitest.name : realm.expect?.getState?.().currentTestName);
}

module.exports = { newWork, doing, bound, origin, beginTest, testName, useRealm };
