// The agent's own failures cost one line, and never a test.
"use strict";

let said = false;

/** @param {string} problem */
function say(problem) {
  if (!said) {
    said = true;
    process.stderr.write(`augur: ${problem}; the tests run on, but findings may lack requests or lines\n`);
  }
}

/**
 * @template T
 * @param {() => T} work
 * @returns {T | undefined} undefined if it fails
 */
function contained(work) {
  try {
    return work();
  } catch (failure) {
    say(`the Node agent failed with ${Object(failure).name}`);
    return undefined;
  }
}

module.exports = { say, contained };
