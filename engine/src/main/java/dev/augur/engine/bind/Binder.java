package dev.augur.engine.bind;

import dev.augur.engine.bind.control.Controls;
import dev.augur.engine.schema.Catalog;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.engine.value.Dialect;
import dev.augur.trace.Cell;
import dev.augur.trace.Context;
import dev.augur.trace.Event;
import dev.augur.trace.Repeats;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Binds the statements of one dialect, and parses each shape only once. */
public final class Binder {
  /** How many schemas, or values of the literals that are no values, are kept for one text. */
  private static final int MOST_VARIANTS = 64;

  private static final String[] DATA_VERBS = {
    "SELECT", "INSERT", "UPDATE", "DELETE", "REPLACE", "WITH", "(", "DO", "CALL"
  };
  private static final String[] SCHEMA_VERBS = {"CREATE", "ALTER", "DROP", "RENAME", "TRUNCATE"};

  private record Key(String text, String kinds, @Nullable String database) {}

  /** All that binding depends on. */
  private record Sent(
      String sql,
      List<Cell> parameters,
      boolean backslashEscapes,
      @Nullable String database,
      Catalog catalog) {}

  private final Dialect dialect;
  private final Repeats<Sent, Bound> repeats = new Repeats<>(this::bindAnew);
  private final Map<Key, List<Variant>> variants = new HashMap<>();
  private final Map<Key, Optional<Shape>> controls = new HashMap<>();

  public Binder(Dialect dialect) {
    this.dialect = dialect;
  }

  /** Never throws: what cannot be bound is {@link Command.Unmodelled}. */
  public Bound bind(Event.Statement statement, Catalog catalog) {
    Context context = statement.context();
    return bind(
        statement.sql(),
        statement.parameters(),
        context.backslashEscapes(),
        context.database(),
        catalog);
  }

  /** Binds a statement without parameters, such as {@link Bound#sql} gives. */
  public Bound bind(String sql, @Nullable String database, Catalog catalog) {
    return bind(sql, List.of(), true, database, catalog);
  }

  private synchronized Bound bind(
      String sql,
      List<Cell> parameters,
      boolean backslashEscapes,
      @Nullable String database,
      Catalog catalog) {
    return repeats.of(new Sent(sql, parameters, backslashEscapes, database, catalog));
  }

  private Bound bindAnew(Sent sent) {
    if (!startsWithAny(sent.sql, DATA_VERBS)) {
      Lifted whole = lift(sent, false);
      Shape shape = sessionOrSchema(sent.sql, whole, sent.backslashEscapes, sent.database);
      if (shape != null) {
        Bound filling =
            shape.command() instanceof Command.SchemaStatement
                    && CreateAsBinder.isCreateAs(whole.text())
                ? data(sent)
                : null;
        return filling != null && filling.command() instanceof Command.Data
            ? filling
            : new Bound(shape, whole.literals(), whole.comments());
      }
    }
    return data(sent);
  }

  private Bound data(Sent sent) {
    Lifted lifted = lift(sent, true);
    return new Bound(
        shape(lifted, sent.database, sent.catalog), lifted.literals(), lifted.comments());
  }

  private Lifted lift(Sent sent, boolean literals) {
    return new Lifter(sent.sql, sent.parameters, sent.backslashEscapes, dialect, literals).lift();
  }

  private static boolean startsWithAny(String sql, String[] verbs) {
    Lexer lexer = new Lexer(sql, true);
    Token first = lexer.next();
    while (first != null && first.kind() == Token.Kind.COMMENT) {
      first = lexer.next();
    }
    return first != null && first.isAny(verbs);
  }

  private @Nullable Shape sessionOrSchema(
      String sql, Lifted whole, boolean backslashEscapes, @Nullable String database) {
    if (startsWithAny(whole.text(), SCHEMA_VERBS) && !isDropPrepare(whole.text())) {
      return new Shape(whole, Map.of(), new Command.SchemaStatement(sql, database));
    }
    // A control holds its values, so those of a prepared one go back into its text.
    String text = new Shape(whole, Map.of(), new Control.Ignored()).render(whole.literals());
    return controls
        .computeIfAbsent(
            new Key(text, backslashEscapes ? "" : "no escapes", database),
            key -> control(text, backslashEscapes, database))
        .orElse(null);
  }

  private static boolean isDropPrepare(String text) {
    return text.regionMatches(true, 0, "DROP PREPARE ", 0, "DROP PREPARE ".length());
  }

  private static Optional<Shape> control(
      String text, boolean backslashEscapes, @Nullable String database) {
    List<Token> code = Lexer.code(text, backslashEscapes);
    Control control =
        code.isEmpty() ? new Control.Ignored() : Controls.parse(code, backslashEscapes, database);
    Lifted whole = new Lifted(text, List.of(), new BitSet(), List.of());
    return Optional.ofNullable(control).map(command -> new Shape(whole, Map.of(), command));
  }

  private Shape shape(Lifted lifted, @Nullable String database, Catalog catalog) {
    List<Variant> known =
        variants.computeIfAbsent(
            new Key(lifted.text(), lifted.kinds(), database), key -> new ArrayList<>(1));
    for (int at = known.size() - 1; at >= 0; at--) {
      if (known.get(at).fits(lifted.literals(), catalog)) {
        return known.get(at).shape();
      }
    }
    if (known.size() == MOST_VARIANTS) {
      known.remove(0);
    }
    Variant variant = CommandBinder.bind(lifted, database, catalog, dialect);
    known.add(variant);
    return variant.shape();
  }
}
