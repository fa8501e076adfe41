package dev.augur.engine.function;

import dev.augur.engine.value.CharacterSet;
import dev.augur.engine.value.Coercibility;
import dev.augur.engine.value.Collation;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.SqlType.Family;
import dev.augur.engine.value.SqlType.Kind;
import java.util.List;
import java.util.Set;

/** The one type of several branches, as CASE, COALESCE and UNION need. */
public final class CommonType {
  private CommonType() {}

  /** The type to which {@link Casts#implicit} converts each branch. */
  public static SqlType of(List<SqlType> branches, Dialect dialect) {
    List<SqlType> types =
        branches.stream().filter(type -> type.kind() != Kind.NULL).distinct().toList();
    if (types.isEmpty()) {
      return SqlType.NULL;
    }
    SqlType first = types.get(0);
    boolean becomesText =
        first.kind() == Kind.ENUM || first.kind() == Kind.SET || first.kind() == Kind.HEX_LITERAL;

    if (types.size() == 1 && !becomesText && !first.zerofill()) {
      return first;
    }
    int scale =
        types.stream()
            .mapToInt(SqlType::scale)
            .reduce(0, (left, right) -> NumericTypes.scale(left, right, false, dialect));
    if (types.stream().allMatch(SqlType::isNumeric)) {
      return number(types, scale, dialect);
    }
    if (!types.stream().allMatch(SqlType::isTemporal)) {
      return text(types, dialect);
    }
    return types.stream().allMatch(type -> type.kind() == Kind.TIME)
        ? SqlType.time(scale)
        : SqlType.dateTime(scale);
  }

  private static SqlType number(List<SqlType> types, int scale, Dialect dialect) {
    if (types.stream().anyMatch(type -> type.family() == Family.REAL)) {
      Set<Kind> fitFloat =
          Set.of(Kind.FLOAT, Kind.TINYINT, Kind.SMALLINT, Kind.MEDIUMINT, Kind.YEAR);
      return SqlType.of(
          types.stream()
                  .allMatch(
                      type ->
                          fitFloat.contains(type.kind())
                              || (type.kind() == Kind.BIGINT && !dialect.isMariaDb()))
              ? Kind.FLOAT
              : Kind.DOUBLE,
          0,
          scale);
    }
    if (!types.stream().allMatch(SqlType::isInteger)) {
      return SqlType.decimal(scale);
    }
    if (types.stream().allMatch(SqlType::unsigned)) {
      return SqlType.UNSIGNED;
    }
    return types.stream().anyMatch(type -> type.unsigned() && type.kind() == Kind.BIGINT)
        ? SqlType.decimal(0)
        : SqlType.BIGINT;
  }

  /** A string type with the collation that wins among the types. */
  public static SqlType text(List<SqlType> types, Dialect dialect) {
    SqlType winner = null;
    for (SqlType type : types) {
      if (type.isString() || type.kind() == Kind.BIT) {
        SqlType string =
            type.isString() ? type : type.withCollation(Collation.BINARY, Coercibility.IMPLICIT);
        winner = winner == null ? string : stronger(winner, string);
      }
    }
    return winner == null
        ? SqlType.BINARY.withCollation(dialect.connectionCollation(), Coercibility.NUMERIC)
        : SqlType.BINARY.withCollation(winner.collation(), winner.coercibility());
  }

  private static SqlType stronger(SqlType left, SqlType right) {
    int order = left.coercibility().compareTo(right.coercibility());
    if (order != 0 || left.collation().equals(right.collation())) {
      return order <= 0 ? left : right;
    }
    CharacterSet set = left.collation().characterSet();
    order = breadth(set) - breadth(right.collation().characterSet());
    if (order != 0) {
      return order > 0 ? left : right;
    }
    if (left.coercibility() == Coercibility.EXPLICIT
        || !set.equals(right.collation().characterSet())) {
      throw illegalMix();
    }
    if (left.collation().name().endsWith("_bin") || right.collation().name().endsWith("_bin")) {
      return left.collation().name().endsWith("_bin") ? left : right;
    }
    return left.withCollation(Collation.named(set.name() + "_bin"), Coercibility.NONE);
  }

  /** Of two character sets, the one that can hold the other's text wins. */
  private static int breadth(CharacterSet set) {
    return switch (set.name()) {
      case "binary" -> 9;
      case "ascii" -> 0;
      default -> set.isUnicode() ? 1 + set.maxBytes() : 1;
    };
  }

  /** The type under which strings of the types are compared. */
  static SqlType forComparison(List<SqlType> types, Dialect dialect) {
    SqlType text = text(types, dialect);
    if (text.coercibility() == Coercibility.NONE) {
      throw illegalMix();
    }
    return text;
  }

  private static NotModelled illegalMix() {
    return new NotModelled("an illegal mix of collations");
  }
}
