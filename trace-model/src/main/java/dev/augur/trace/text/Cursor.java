package dev.augur.trace.text;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A position among tokens, or among things made of them, for a parser written by hand. */
public abstract class Cursor<T> {
  private final List<T> items;
  private int at;

  protected Cursor(List<T> items) {
    this.items = items;
  }

  /** Whether the item is this keyword or symbol, in any case. */
  protected abstract boolean matches(T item, String word);

  /** What is thrown when the next item is not what the parser needs. */
  public abstract RuntimeException unexpected();

  public boolean atEnd() {
    return at == items.size();
  }

  /** An item that is yet to be read, or null past the end. */
  public @Nullable T ahead(int distance) {
    return at + distance < items.size() ? items.get(at + distance) : null;
  }

  public T next() {
    if (atEnd()) {
      throw unexpected();
    }
    return items.get(at++);
  }

  /** Whether these keywords or symbols come next. */
  public boolean is(String... words) {
    for (int distance = 0; distance < words.length; distance++) {
      T item = ahead(distance);
      if (item == null || !matches(item, words[distance])) {
        return false;
      }
    }
    return true;
  }

  public boolean isAny(String... choices) {
    for (String choice : choices) {
      if (!atEnd() && matches(items.get(at), choice)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the item that was read last is one of these. */
  public boolean followsAny(String... choices) {
    return at > 0 && Arrays.stream(choices).anyMatch(choice -> matches(items.get(at - 1), choice));
  }

  /** Moves past the words if they all come next. */
  public boolean accept(String... words) {
    boolean found = is(words);
    at += found ? words.length : 0;
    return found;
  }

  public boolean acceptAny(String... choices) {
    boolean found = isAny(choices);
    at += found ? 1 : 0;
    return found;
  }

  public void expect(String... words) {
    if (!accept(words)) {
      throw unexpected();
    }
  }

  public void expectEnd() {
    if (!atEnd()) {
      throw unexpected();
    }
  }

  public int position() {
    return at;
  }

  /** What has been read since that {@link #position}. */
  public List<T> since(int position) {
    return items.subList(position, at);
  }

  /** What is left, without moving. */
  public List<T> remaining() {
    return items.subList(at, items.size());
  }
}
