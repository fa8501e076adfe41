package dev.augur.proxy.owner;

import dev.augur.proxy.http.Turn;
import dev.augur.trace.Event;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The little that the rules need to know of one statement. */
final class SeenStatement {
  /** What a statement does to tables. */
  enum Access {
    NONE,
    READS,
    WRITES
  }

  final int position;
  final int session;
  final long sent;

  /** A hash of the text without its values and comments. */
  final long shape;

  final Access access;
  final boolean leavesTransactionOpen;
  final boolean autocommit;

  /** The statements of its transaction, itself included. */
  final List<SeenStatement> transaction;

  /** The same connection's statement before it. */
  final @Nullable SeenStatement previous;

  /** The request that the trace names for it so far. */
  final @Nullable Turn recorded;

  @Nullable Turn owner;

  SeenStatement(
      int position,
      Event.Statement statement,
      @Nullable SeenStatement previous,
      @Nullable Turn owner) {
    this.position = position;
    this.previous = previous;
    this.recorded = owner;
    this.owner = owner;
    session = statement.session();
    sent = statement.sent();
    leavesTransactionOpen = statement.context().inTransaction();
    autocommit = statement.context().autocommit();
    List<Token> tokens = Lexer.code(statement.sql(), statement.context().backslashEscapes());
    shape = shape(tokens);
    access = access(tokens);
    transaction =
        previous != null && previous.leavesTransactionOpen
            ? previous.transaction
            : new ArrayList<>(1);
  }

  boolean touchesTables() {
    return access != Access.NONE;
  }

  private static long shape(List<Token> tokens) {
    long hash = 0;
    for (Token token : tokens) {
      if (token.isName()) {
        hash = hash * 1_000_003 + token.text().hashCode();
      }
    }
    return hash;
  }

  private static Access access(List<Token> tokens) {
    if (!tokens.isEmpty() && tokens.get(0).isAny("INSERT", "UPDATE", "DELETE", "REPLACE", "CALL")) {
      return Access.WRITES;
    }
    return tokens.stream().anyMatch(token -> token.is("FROM")) ? Access.READS : Access.NONE;
  }
}
