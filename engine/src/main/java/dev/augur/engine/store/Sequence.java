package dev.augur.engine.store;

import dev.augur.engine.schema.Routine;
import dev.augur.engine.value.Value;
import dev.augur.trace.Cell;
import dev.augur.trace.Database;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of MariaDB's sequences. A snapshot shows only where its cache ends, so each value is a guess
 * until a response shows it. The guesses start at that end, and so never repeat a value in use.
 *
 * @param draws numbers the draws from 1, outside any transaction
 */
record Sequence(long first, long step, KeyCounter draws) {
  /** A sequence that the recording creates. */
  static Sequence of(Routine routine) {
    List<Token> code = Lexer.code(routine.definition(), true);
    long step = option(code, "INCREMENT", 1);
    long bound = step < 0 ? option(code, "MAXVALUE", -1) : option(code, "MINVALUE", 1);
    return new Sequence(option(code, "START", bound), step == 0 ? 1 : step, new KeyCounter(1));
  }

  /** A sequence of the snapshot, which holds it as a table of one row. */
  static @Nullable Sequence of(Database.Table recorded) {
    int next = recorded.columns().indexOf("next_not_cached_value");
    int step = recorded.columns().indexOf("increment");
    if (next < 0 || step < 0 || recorded.rows().size() != 1) {
      return null;
    }
    List<Cell> row = recorded.rows().get(0);
    long increment = Value.of(row.get(step)).toLong();
    return new Sequence(
        Value.of(row.get(next)).toLong(), increment == 0 ? 1 : increment, new KeyCounter(1));
  }

  private static long option(List<Token> code, String name, long otherwise) {
    for (int at = 0; at + 1 < code.size(); at++) {
      if (code.get(at).is(name)) {
        int value = Stream.of("WITH", "BY", "=").anyMatch(code.get(at + 1)::is) ? at + 2 : at + 1;
        int digits = value < code.size() && code.get(value).is("-") ? value + 1 : value;
        if (digits < code.size() && code.get(digits).kind() == Token.Kind.NUMBER) {
          return Value.number(code.get(digits).text()).toLong() * (digits == value ? 1 : -1);
        }
      }
    }
    return otherwise;
  }

  Value guess(long ordinal) {
    return Value.of(first + (ordinal - 1) * step);
  }
}
