package dev.augur.engine.bind;

import dev.augur.engine.sql.Command;
import dev.augur.engine.value.Value;
import java.util.List;

/**
 * A statement as its shape and the values of that shape's slots.
 *
 * @param comments as written, with their delimiters
 */
public record Bound(Shape shape, List<Value> literals, List<String> comments) {
  public Command command() {
    return shape.command();
  }

  /** The statement without comments or parameters, for a session with backslash escapes. */
  public String sql() {
    return shape.render(literals);
  }
}
