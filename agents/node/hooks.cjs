// Finds the classes to wrap. Drivers, pools, HTTP servers and Mocha's runner are all event emitters,
// so the agent looks at each new kind of emitter. That works however a class was loaded: by require,
// by import, from a bundle, or in Jest's own registry.
"use strict";

const { createHook } = require("node:async_hooks");
const EventEmitter = require("node:events");
const activity = require("./activity.cjs");
const drivers = require("./drivers.cjs");
const trouble = require("./trouble.cjs");
const { wrap } = require("./wrap.cjs");

/** A timer that a request started is the application's own once the response is this old. */
const AFTERMATH_MILLISECONDS = 1000;

/**
 * Each class is known by its methods.
 *
 * @type {{ methods: string[], hook: (prototype: any) => void }[]}
 */
const KINDS = [
  { methods: ["addCommand", "unprepare", "execute"], hook: driver(drivers.hookMysql2) },
  { methods: ["addCommandEnablePipeline", "prepareExecute"], hook: driver(drivers.hookMariadb) },
  { methods: ["getConnection", "releaseConnection", "_removeConnection"], hook: drivers.hookPool },
  { methods: ["getConnection", "taskQueueSize", "release"], hook: drivers.hookPool },
  { methods: ["closeIdleConnections", "listen"], hook: hookServer },
  { methods: ["runSuite", "runTests", "hookDown"], hook: hookMocha },
  { methods: ["changeUser", "serverVersion", "addCommandQueue"], hook: unknown("mariadb") },
  { methods: ["changeUser", "unprepare", "handlePacket"], hook: unknown("mysql2") },
];

function install() {
  /** @type {WeakSet<object>} */
  const seen = new WeakSet();
  wrap(EventEmitter, "init", (self, _values, proceed) => {
    const prototype = Object.getPrototypeOf(self);
    if (prototype && !seen.has(prototype)) {
      seen.add(prototype);
      const kind = KINDS.find(({ methods }) => methods.every((method) => method in prototype));
      trouble.contained(() => kind?.hook(prototype));
    }
    return proceed();
  });
  watchNodeTests();
}

/** @param {(prototype: any) => void} hook */
function driver(hook) {
  return (/** @type {any} */ prototype) => {
    // A method's constructor is the Function of the realm that loaded the driver.
    activity.useRealm(prototype.ping.constructor("return globalThis")());
    hook(prototype);
  };
}

/** @param {string} name */
function unknown(name) {
  return () => trouble.say(`the Node agent does not know this version of ${name}`);
}

/** @param {any} prototype */
function hookServer(prototype) {
  const { emit } = prototype;
  prototype.emit = /** @this {unknown} */ function (/** @type {any[]} */ ...values) {
    const [event, request, response] = values;
    if (event !== "request") {
      return emit.apply(this, values);
    }
    let overAt = Infinity;
    response.once("close", () => (overAt = performance.now() + AFTERMATH_MILLISECONDS));
    const work = activity.newWork(() => route(request), () => performance.now() > overAt);
    return activity.doing(work, () => {
      // The body's events come from the socket.
      request.emit = activity.bound(request.emit);
      return emit.apply(this, values);
    });
  };
}

/**
 * Express's pattern, or else the path without what may be a key or a token.
 *
 * @param {any} request
 */
function route(request) {
  /** @param {string} path */
  const template = (path) => path.replace(/\?.*/s, "").replace(/(?<=\/)(?!([a-z][a-z._-]{0,23}|v\d)(\/|$))[^/]+/g, "{id}");
  const pattern = request.route?.path;
  const path = typeof pattern === "string" ? template(request.baseUrl ?? "") + pattern : template(request.originalUrl ?? request.url);
  return `${request.method} ${path}`;
}

/** @param {any} prototype */
function hookMocha(prototype) {
  const { emit } = prototype;
  prototype.emit = /** @this {unknown} */ function (/** @type {any[]} */ ...values) {
    if (values[0] === "test") {
      trouble.contained(() => activity.beginTest(values[1].fullTitle()));
    }
    return emit.apply(this, values);
  };
}

/** The tests of node:test are asynchronous resources, and its first one shows their class. */
function watchNodeTests() {
  const watch = createHook({
    init(_id, type, _trigger, resource) {
      if (type === "Test") {
        watch.disable();
        trouble.contained(() =>
          wrap(Object.getPrototypeOf(resource), "run", (test, _values, proceed) => {
            if (test.parent && test.constructor.name === "Test") {
              activity.beginTest(String(test.name));
            }
            return proceed();
          }),
        );
      }
    },
  });
  // Only a process that `node --test` started pays for the watch.
  if (process.env.NODE_TEST_CONTEXT) {
    watch.enable();
  }
}

module.exports = { install };
