package dev.augur.replay.sql;

import dev.augur.replay.sql.Rewriter.RowEvent;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.List;

/** When a recorded trigger fires. */
public record TriggerTiming(String name, boolean before, RowEvent event, String table) {
  public static TriggerTiming of(String name, String definition) {
    List<Token> tokens = Lexer.code(definition, true);
    for (int at = 2; at + 3 < tokens.size(); at++) {
      for (RowEvent event : RowEvent.values()) {
        if (tokens.get(at - 1).is(event.name()) && tokens.get(at).is("ON")) {
          Token table = tokens.get(tokens.get(at + 2).is(".") ? at + 3 : at + 1);
          return new TriggerTiming(name, tokens.get(at - 2).is("BEFORE"), event, table.name());
        }
      }
    }
    throw new RefusedSql("Replay cannot tell when the trigger " + name + " fires.");
  }
}
