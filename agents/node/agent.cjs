// Labels the SQL that a Node process sends to Augur's proxy with its test, request and source lines.
// `augur record` loads it through NODE_OPTIONS.
"use strict";

try {
  if (process.env.AUGUR_PORT) {
    require("./hooks.cjs").install();
  }
} catch (failure) {
  process.stderr.write(`augur: the Node agent did not start (${String(failure).split("\n")[0]}); the tests run on\n`);
}
