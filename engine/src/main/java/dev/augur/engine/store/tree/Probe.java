package dev.augur.engine.store.tree;

/** A place in a tree's order, which may be an element's or lie between two. */
@FunctionalInterface
public interface Probe<E> {
  /** Negative if this place is before the element, zero if it is the element's, else positive. */
  int compareTo(E element);
}
