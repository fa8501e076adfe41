package dev.augur.engine.store.tree;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * An immutable sorted set whose versions share structure. It keeps no comparator: each operation is
 * told where to act by a {@link Probe}.
 *
 * <p>Unlike a library's sorted map it loads sorted input in linear time at about six bytes an
 * element, seeks to places between elements, and compares two versions in time proportional to
 * their difference.
 */
public final class Tree<E> implements Iterable<E> {
  private static final Tree<?> EMPTY = new Tree<>(null);

  private final @Nullable Node<E> root;

  private Tree(@Nullable Node<E> root) {
    this.root = root;
  }

  @SuppressWarnings("unchecked")
  public static <E> Tree<E> empty() {
    return (Tree<E>) EMPTY;
  }

  public static <E> Tree<E> ofSorted(List<E> elements) {
    if (elements.isEmpty()) {
      return empty();
    }
    Object[] level = elements.toArray();
    for (int height = 0; ; height++) {
      Object[] parents = new Object[(level.length + Node.WIDTH - 1) / Node.WIDTH];
      for (int at = 0; at < parents.length; at++) {
        int end = Math.min(level.length, (at + 1) * Node.WIDTH);
        Node<E> parent = new Node<>(Arrays.copyOfRange(level, at * Node.WIDTH, end), height);
        if (parents.length == 1) {
          return new Tree<>(parent);
        }
        parents[at] = parent;
      }
      level = parents;
    }
  }

  public boolean isEmpty() {
    return root == null;
  }

  /** The element at the place. */
  public @Nullable E get(Probe<? super E> place) {
    E floor = floor(place);
    return floor != null && place.compareTo(floor) == 0 ? floor : null;
  }

  /** The last element at or before the place. */
  public @Nullable E floor(Probe<? super E> place) {
    for (Node<E> node = root; node != null; ) {
      int slot = node.floor(place);
      if (slot < 0) {
        return null;
      }
      if (node.height == 0) {
        return node.firstOf(slot);
      }
      node = node.child(slot);
    }
    return null;
  }

  /** The first element after the place. */
  private @Nullable E higher(Probe<? super E> place) {
    E higher = null;
    for (Node<E> node = root; node != null; ) {
      int slot = node.floor(place);
      if (slot + 1 < node.slots.length) {
        higher = node.firstOf(slot + 1);
      }
      node = slot < 0 || node.height == 0 ? null : node.child(slot);
    }
    return higher;
  }

  /** The nearest element on one side of a place between elements. */
  public @Nullable E neighbour(Probe<? super E> place, boolean below) {
    return below ? floor(place) : higher(place);
  }

  /** Adds the element at its place, or replaces the one that is there. */
  public Tree<E> put(Probe<? super E> place, E element) {
    return new Tree<>(
        root == null ? new Node<>(new Object[] {element}, 0) : root.put(place, element));
  }

  /** This same tree if nothing is at the place. */
  public Tree<E> remove(Probe<? super E> place) {
    Node<E> rest = root == null ? null : root.remove(place);
    if (rest == root) {
      return this;
    }
    while (rest != null && rest.height > 0 && rest.slots.length == 1) {
      rest = rest.child(0);
    }
    return new Tree<>(rest);
  }

  /** The elements after the place in ascending order, or those up to it in descending order. */
  public TreeCursor<E> from(Probe<? super E> place, boolean descending) {
    return new TreeCursor<>(root, place, descending);
  }

  @Override
  public Iterator<E> iterator() {
    TreeCursor<E> cursor = from(element -> -1, false);
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return cursor.peek() != null;
      }

      @Override
      public E next() {
        E next = cursor.next();
        if (next == null) {
          throw new NoSuchElementException();
        }
        return next;
      }
    };
  }

  /** Receives the elements that two trees hold at one place, when they are not the same object. */
  @FunctionalInterface
  public interface Difference<E> {
    void accept(@Nullable E before, @Nullable E after);
  }

  /** Reports, in order, how {@code after} differs from this tree. Shared nodes are not entered. */
  public void compare(Tree<E> after, Comparator<? super E> order, Difference<E> difference) {
    TreeCursor<E> left = from(element -> -1, false);
    TreeCursor<E> right = after.from(element -> -1, false);
    while (true) {
      left.skipSharedWith(right);
      E before = left.peek();
      E now = right.peek();
      if (before == null && now == null) {
        return;
      }
      int side = before == null ? 1 : now == null ? -1 : order.compare(before, now);
      difference.accept(side <= 0 ? left.next() : null, side >= 0 ? right.next() : null);
    }
  }
}
