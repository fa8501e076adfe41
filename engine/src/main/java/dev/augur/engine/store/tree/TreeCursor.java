package dev.augur.engine.store.tree;

import org.jspecify.annotations.Nullable;

/** Walks a tree in one direction. */
public final class TreeCursor<E> {
  /** The nodes above the current element, and the slot taken in each, by height. */
  private final Node<E>[] path;

  private final int[] slots;
  private final int step;
  private @Nullable E current;

  @SuppressWarnings("unchecked")
  TreeCursor(@Nullable Node<E> root, Probe<? super E> place, boolean descending) {
    int depth = root == null ? 0 : root.height + 1;
    path = (Node<E>[]) new Node<?>[depth];
    slots = new int[depth];
    step = descending ? -1 : 1;
    if (root == null) {
      return;
    }
    Node<E> node = root;
    while (node.height > 0) {
      path[node.height] = node;
      slots[node.height] = Math.max(0, node.floor(place));
      node = node.child(slots[node.height]);
    }
    path[0] = node;
    slots[0] = node.floor(place) + (descending ? 1 : 0);
    advance(0);
  }

  /** The element that {@link #next} will give, or null at the end. */
  public @Nullable E peek() {
    return current;
  }

  public @Nullable E next() {
    E element = current;
    if (element != null) {
      advance(0);
    }
    return element;
  }

  /** Moves two ascending cursors past the elements, and whole nodes, that they have in common. */
  void skipSharedWith(TreeCursor<E> other) {
    while (current != null && current == other.current) {
      int height = 0;
      while (height < Math.min(path.length, other.path.length)
          && path[height] == other.path[height]) {
        height++;
      }
      advance(height);
      other.advance(height);
    }
  }

  /** Leaves the current slot of the node at the given height. */
  private void advance(int from) {
    for (int height = from; height < path.length; height++) {
      slots[height] += step;
      if (slots[height] >= 0 && slots[height] < path[height].slots.length) {
        for (int below = height - 1; below >= 0; below--) {
          path[below] = path[below + 1].child(slots[below + 1]);
          slots[below] = step > 0 ? 0 : path[below].slots.length - 1;
        }
        current = path[0].firstOf(slots[0]);
        return;
      }
    }
    current = null;
  }
}
