// Writes the comments and markers of one connection to the proxy.
"use strict";

const activity = require("./activity.cjs");

const HOSTS = [process.env.AUGUR_HOST, "localhost", "127.0.0.1"];
const MOST_FRAMES = 12;

/** The server would keep a comment in a view or a stored program. */
const DEFINITION = /^\s*(create|alter)\b/i;
const MARKER = "DO 0 /* augur:";

/** @type {string | undefined} */
let announcedTest;

/** @param {{ host?: string, port?: number | string, socketPath?: string }} options */
function isProxy(options) {
  return !options.socketPath && HOSTS.includes(options.host) && String(options.port) === process.env.AUGUR_PORT;
}

class ProxyConnection {
  /** @type {import("./activity.cjs").Work | undefined} */
  #work;
  #send;

  /** @param {(sql: string) => void} send queues a statement */
  constructor(send) {
    this.#send = send;
  }

  /**
   * A statement that runs at once carries its request in its comment.
   *
   * @param {string} sql
   */
  label(sql) {
    if (sql.startsWith(MARKER)) {
      return sql;
    }
    const { work, calls } = activity.origin();
    this.#announceTest();
    if (!work) {
      this.#announceWork(undefined);
    }
    return append(sql, { request_id: work?.id, route: work?.name() }, calls);
  }

  /**
   * A prepared statement is cached by its text and outlives its request, so a marker names that.
   *
   * @param {string} sql
   */
  labelPrepared(sql) {
    const { work, calls } = activity.origin();
    this.#announceTest();
    this.#announceWork(work);
    return append(sql, {}, calls.slice(0, 3));
  }

  #announceTest() {
    const test = activity.testName();
    if (test && test !== announcedTest) {
      announcedTest = test;
      this.#work = undefined;
      this.#mark(`test ${test}`);
    }
  }

  /** @param {import("./activity.cjs").Work | undefined} work */
  #announceWork(work) {
    if (work !== this.#work) {
      this.#work = work;
      const tag = work ? comment({ request_id: work.id, route: work.name() }) : "";
      this.#mark(work ? `request ${work.name()}` : "end", tag);
    }
  }

  /**
   * A name must neither end the comment, nor look like a parameter to the driver.
   *
   * @param {string} marker
   */
  #mark(marker, tag = "") {
    this.#send(`${MARKER}${marker.replace(/:(\w+)/g, "{$1}").replace(/[^\w ./{}-]/g, "_")} */${tag}`);
  }
}

/**
 * @param {string} sql
 * @param {Record<string, string | undefined>} pairs
 * @param {import("./stack.cjs").Call[]} calls
 */
function append(sql, pairs, calls) {
  const frames = calls.slice(0, MOST_FRAMES).map((call) => `${call.path}:${call.line}:${call.method}`);
  const text = comment({ ...pairs, augur_frames: frames.join("|") });
  // After a semicolon, the comment would be a statement of its own.
  return !text || DEFINITION.test(sql) ? sql : sql.trimEnd().replace(/;$/, "") + text;
}

/** @param {Record<string, string | undefined>} pairs */
function comment(pairs) {
  const given = Object.entries(pairs).flatMap(([key, value]) => (value ? [`${key}='${encode(value)}'`] : []));
  return given.length > 0 ? ` /*${given.join()}*/` : "";
}

/** @param {string} value */
function encode(value) {
  return encodeURIComponent(value).replaceAll("'", "%27").replaceAll("*", "%2A");
}

module.exports = { isProxy, ProxyConnection };
