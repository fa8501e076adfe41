package dev.augur.engine.evaluate;

/** What to do with the current rows. */
interface Next {
  /** Returns false if no more rows are wanted. */
  boolean proceed();
}
