package dev.augur.engine.store.tree;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An immutable node. Its slots hold elements at height 0 and nodes above. Nodes split when full and
 * vanish when empty, but never merge: depth still depends only on how many elements were ever
 * added.
 */
final class Node<E> {
  /** Narrow, because every version of a tree keeps its own copy of one path. */
  static final int WIDTH = 16;

  final Object[] slots;
  final int height;
  final E first;

  @SuppressWarnings("unchecked")
  Node(Object[] slots, int height) {
    this.slots = slots;
    this.height = height;
    this.first = height == 0 ? (E) slots[0] : ((Node<E>) slots[0]).first;
  }

  @SuppressWarnings("unchecked")
  Node<E> child(int slot) {
    return (Node<E>) slots[slot];
  }

  @SuppressWarnings("unchecked")
  E firstOf(int slot) {
    return height == 0 ? (E) slots[slot] : ((Node<E>) slots[slot]).first;
  }

  /** The last slot that starts at or before the probe, or -1. */
  int floor(Probe<? super E> probe) {
    int low = 0;
    int high = slots.length - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int order = probe.compareTo(firstOf(middle));
      if (order == 0) {
        return middle;
      }
      if (order > 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return high;
  }

  /** This node with the element: one node of the same height, or a parent of its two halves. */
  Node<E> put(Probe<? super E> place, E element) {
    int slot = floor(place);
    if (height == 0) {
      boolean present = slot >= 0 && place.compareTo(firstOf(slot)) == 0;
      return present ? replaced(slot, element) : inserted(slots, slot + 1, element);
    }
    slot = Math.max(slot, 0);
    Node<E> child = child(slot).put(place, element);
    if (child.height < height) {
      return replaced(slot, child);
    }
    Object[] withLeftHalf = Arrays.copyOf(slots, slots.length);
    withLeftHalf[slot] = child.slots[0];
    return inserted(withLeftHalf, slot + 1, child.slots[1]);
  }

  @Nullable Node<E> remove(Probe<? super E> place) {
    int slot = floor(place);
    if (slot < 0) {
      return this;
    }
    if (height == 0) {
      return place.compareTo(firstOf(slot)) == 0 ? without(slot) : this;
    }
    Node<E> child = child(slot).remove(place);
    return child == null ? without(slot) : child == slots[slot] ? this : replaced(slot, child);
  }

  private Node<E> replaced(int slot, Object content) {
    Object[] copy = Arrays.copyOf(slots, slots.length);
    copy[slot] = content;
    return new Node<>(copy, height);
  }

  private @Nullable Node<E> without(int slot) {
    if (slots.length == 1) {
      return null;
    }
    Object[] copy = Arrays.copyOf(slots, slots.length - 1);
    System.arraycopy(slots, slot + 1, copy, slot, copy.length - slot);
    return new Node<>(copy, height);
  }

  private Node<E> inserted(Object[] into, int slot, Object content) {
    Object[] copy = Arrays.copyOf(into, into.length + 1);
    System.arraycopy(into, slot, copy, slot + 1, into.length - slot);
    copy[slot] = content;
    if (copy.length <= WIDTH) {
      return new Node<>(copy, height);
    }
    int half = copy.length / 2;
    Object[] halves = {
      new Node<E>(Arrays.copyOfRange(copy, 0, half), height),
      new Node<E>(Arrays.copyOfRange(copy, half, copy.length), height)
    };
    return new Node<>(halves, height + 1);
  }
}
