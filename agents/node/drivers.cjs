// Hooks for the connections and pools of mysql2 and mariadb.
"use strict";

const activity = require("./activity.cjs");
const { isProxy, ProxyConnection } = require("./proxy-connection.cjs");
const stack = require("./stack.cjs");
const trouble = require("./trouble.cjs");
const { wrap } = require("./wrap.cjs");

/** @type {WeakMap<object, ProxyConnection>} */
const connections = new WeakMap();
const ignore = () => {};

/**
 * Runs `label` before each call of the methods, on a connection to the proxy.
 *
 * @param {any} prototype
 * @param {string[]} methods
 * @param {(connection: any, sql: string) => void} send
 * @param {(connection: ProxyConnection, values: any[]) => void} label may change the values
 */
function before(prototype, methods, send, label) {
  for (const method of methods) {
    wrap(prototype, method, (self, values, proceed) => {
      trouble.contained(() => {
        if (isProxy(self.config ?? self.opts)) {
          const connection = connections.get(self) ?? new ProxyConnection((sql) => send(self, sql));
          connections.set(self, connection);
          label(connection, values);
          bindCallbacks(values);
        }
      });
      return proceed();
    });
  }
}

/**
 * @param {any[]} values
 * @param {import("./stack.cjs").Call[]} [calls]
 */
function bindCallbacks(values, calls) {
  values.forEach((value, index) => {
    values[index] = typeof value === "function" ? activity.bound(value, calls) : value;
  });
}

/**
 * The caller's own object is never changed, since it may be used again.
 *
 * @param {any} statement text, or an object with `sql`
 * @param {(sql: string) => string} change
 */
function withSql(statement, change) {
  if (typeof statement === "string") {
    return change(statement);
  }
  // A tagged template's `sql` and `values` may be getters of its class.
  const copy = { ...statement, sql: change(statement.sql) };
  return statement.values === undefined ? copy : { ...copy, values: statement.values };
}

/** @param {any} prototype */
function hookMysql2(prototype) {
  /** @type {(connection: any, sql: string) => void} */
  const send = (connection, sql) => connection.query(sql, ignore);
  before(prototype, ["query"], send, (connection, values) => {
    const [command] = values;
    if (typeof command.start === "function") {
      // A pool has made the command already.
      command.sql = connection.label(command.sql);
      command.onResult &&= activity.bound(command.onResult);
    } else {
      values[0] = withSql(command, (sql) => connection.label(sql));
    }
  });
  before(prototype, ["execute"], send, (connection, values) => {
    values[0] = withSql(values[0], (sql) => connection.labelPrepared(sql));
  });
}

/** @param {any} prototype */
function hookMariadb(prototype) {
  /** @type {(connection: any, sql: string) => void} */
  const send = (connection, sql) => connection.query({ sql, values: [] }, ignore, ignore);
  // Its promise, callback and stream interfaces meet only in the queue of commands.
  before(prototype, ["addCommandEnable", "addCommandEnablePipeline"], send, (connection, [command]) => {
    if (command.binary === false && typeof command.sql === "string") {
      command.sql = connection.label(command.sql);
    }
    command.resolve &&= activity.bound(command.resolve);
    command.reject &&= activity.bound(command.reject);
  });
  before(prototype, ["prepareExecute", "batch"], send, (connection, [call]) => {
    call.sql &&= connection.labelPrepared(call.sql);
  });
  before(prototype, ["executePromise"], send, (connection) => connection.labelPrepared(""));
}

/**
 * A pool runs a statement once a connection is free, far from the code that asked for it.
 *
 * @param {any} prototype
 */
function hookPool(prototype) {
  wrap(prototype, "getConnection", (self, values, proceed) => {
    trouble.contained(() => {
      if (isProxy(self.config?.connectionConfig ?? self.opts.connOptions)) {
        bindCallbacks(values, stack.projectCalls());
      }
    });
    return proceed();
  });
}

module.exports = { hookMysql2, hookMariadb, hookPool };
