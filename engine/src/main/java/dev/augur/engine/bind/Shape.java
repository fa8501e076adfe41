package dev.augur.engine.bind;

import dev.augur.engine.sql.Command;
import dev.augur.engine.value.Value;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What statements that differ only in their literals have in common. It is compared by identity.
 * The kinds of the literals, the default database and the tables' definitions are part of it, and
 * so is a literal that is no value, as in {@code ORDER BY 1}.
 */
public final class Shape {
  private final String lifted;
  private final int slots;
  private final BitSet hexadecimal;
  private final Map<Integer, Value> pinned;
  private final Command command;
  private final String text;
  private volatile @Nullable String normalized;

  Shape(Lifted statement, Map<Integer, Value> pinned, Command command) {
    lifted = statement.text();
    slots = statement.literals().size();
    hexadecimal = statement.hexadecimal();
    this.pinned = pinned;
    this.command = command;
    text = pinned.isEmpty() ? lifted : fill(slot -> "?");
  }

  /** The statement without comments, and with {@code ?} for each value. */
  public String text() {
    return text;
  }

  public Command command() {
    return command;
  }

  /** SQL that a session with backslash escapes can run. */
  public String render(List<Value> literals) {
    return fill(slot -> spell(slot, literals.get(slot)));
  }

  private String spell(int slot, Value value) {
    return hexadecimal.get(slot) && value instanceof Value.Bytes bytes && bytes.bytes().length > 0
        ? "0x" + HexFormat.of().formatHex(bytes.bytes())
        : value.sql();
  }

  /** The text with the given SQL in each slot. */
  public String fill(IntFunction<String> filling) {
    if (slots == 0) {
      return lifted;
    }
    StringBuilder sql = new StringBuilder();
    int copied = 0;
    int slot = 0;
    for (Token token : Lexer.code(lifted, true)) {
      if (token.kind() == Token.Kind.PARAMETER) {
        Value fixed = pinned.get(slot);
        sql.append(lifted, copied, token.start());
        sql.append(fixed == null ? filling.apply(slot) : fixed.sql());
        copied = token.end();
        slot++;
      }
    }
    return sql.append(lifted, copied, lifted.length()).toString();
  }

  /** The text with each {@code IN} list cut to its first item, and {@code VALUES} to one row. */
  public String normalized() {
    String known = normalized;
    if (known == null) {
      known = Normalizer.normalize(text);
      normalized = known;
    }
    return known;
  }

  @Override
  public String toString() {
    return text;
  }
}
