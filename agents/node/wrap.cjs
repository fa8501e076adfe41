"use strict";

/**
 * Replaces a method, on the prototype that defines it. A method that is missing is an error.
 *
 * @param {any} prototype
 * @param {string} name
 * @param {(self: any, values: any[], proceed: () => any) => any} around may change the values
 */
function wrap(prototype, name, around) {
  let owner = prototype;
  while (!Object.hasOwn(owner, name)) {
    owner = Object.getPrototypeOf(owner);
  }
  const original = owner[name];
  if (!wrappers.has(original)) {
    owner[name] = /** @this {unknown} */ function (/** @type {unknown[]} */ ...values) {
      return around(this, values, () => original.apply(this, values));
    };
    wrappers.add(owner[name]);
  }
}

/** @type {WeakSet<Function>} */
const wrappers = new WeakSet();

module.exports = { wrap };
