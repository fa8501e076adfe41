package dev.augur.engine.function;

import dev.augur.engine.value.CharacterSet;
import dev.augur.engine.value.Coercibility;
import dev.augur.engine.value.DateTime;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.Json;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlError;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.SqlType.Family;
import dev.augur.engine.value.SqlType.Kind;
import dev.augur.engine.value.Temporals;
import dev.augur.engine.value.Time;
import dev.augur.engine.value.Value;
import dev.augur.trace.ErrorCodes;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** Chooses how two types are compared, by the server's rules of conversion and coercibility. */
public final class Comparisons {
  private Comparisons() {}

  public static Comparer between(SqlType left, SqlType right, Dialect dialect) {
    SqlType domain = domain(left, right, dialect);
    UnaryOperator<Value> unquote = value -> JsonFunctions.unquote(value, dialect);
    boolean unquotesLeft = unquotes(left, domain);
    return new Comparer(
        left,
        domain,
        unquotesLeft ? unquote : conversion(left, domain, dialect),
        !unquotesLeft && unquotes(right, domain) ? unquote : conversion(right, domain, dialect));
  }

  /**
   * MariaDB compares a string with the content of a string that JSON_EXTRACT found, unless it has
   * to convert that to another character set first. It does so for one side only.
   */
  private static boolean unquotes(SqlType type, SqlType domain) {
    return type.labels().equals(SqlType.EXTRACTED_JSON)
        && domain.isString()
        && type.collation().characterSet().equals(domain.collation().characterSet());
  }

  private static SqlType domain(SqlType left, SqlType right, Dialect dialect) {
    if (left.kind() == Kind.NULL || right.kind() == Kind.NULL) {
      return left.kind() == Kind.NULL ? right : left;
    }
    for (SqlType type : List.of(left, right)) {
      if (type.kind() == Kind.OPAQUE) {
        return SqlType.BINARY;
      }
      if (type.isPacked() || type.kind() == Kind.JSON) {
        return type;
      }
    }
    if (left.isString() && right.isString()) {
      return CommonType.forComparison(List.of(left, right), dialect);
    }
    if (left.family() == Family.DATE_TIME || right.family() == Family.DATE_TIME) {
      return SqlType.dateTime(6);
    }
    if (left.isTemporal() || right.isTemporal()) {
      return SqlType.time(6);
    }
    if (left.family() == Family.REAL || right.family() == Family.REAL) {
      boolean fixed = left.isNumeric() && right.isNumeric();
      return NumericTypes.real(
          fixed
              ? NumericTypes.scale(left.scale(), right.scale(), false, dialect)
              : SqlType.FLOATING);
    }
    // MySQL compares a number with a string column as doubles, which lose digits.
    SqlType string = left.isString() ? left : right;
    boolean approximate =
        string.isString()
            && !dialect.isMariaDb()
            && string.coercibility() != Coercibility.COERCIBLE;
    return approximate ? SqlType.DOUBLE : SqlType.DECIMAL;
  }

  private static UnaryOperator<Value> conversion(SqlType type, SqlType domain, Dialect dialect) {
    return switch (domain.family()) {
      case NULL -> UnaryOperator.identity();
      case INTEGER, DECIMAL -> exact(type, dialect);
      case REAL ->
          value -> new Value.Real(rounded(type.asNumber(value).toDouble(), domain.scale()));
      case DATE_TIME -> value -> dateTime(value, type, dialect);
      case TIME -> value -> Objects.requireNonNullElse(Temporals.time(value), new Time(0, 0));
      case STRING -> string(type, domain, dialect);
    };
  }

  private static UnaryOperator<Value> exact(SqlType type, Dialect dialect) {
    if (type.isString()) {
      return value -> Value.of(type.asNumber(value).toDecimal());
    }
    // MariaDB compares a quotient by the digits that it shows, and MySQL by all that it carries.
    if (dialect.isMariaDb()
        && type.family() == Family.DECIMAL
        && type.scale() != SqlType.FLOATING) {
      return value ->
          value instanceof Value.Decimal number && number.value().scale() > type.scale()
              ? Value.of(number.value().setScale(type.scale(), RoundingMode.HALF_UP))
              : value;
    }
    return UnaryOperator.identity();
  }

  /** Numbers of types such as FLOAT(7,2) are equal if they differ only beyond their digits. */
  private static double rounded(double number, int scale) {
    return scale == SqlType.FLOATING
        ? number
        : new BigDecimal(number).setScale(scale, RoundingMode.HALF_EVEN).doubleValue();
  }

  private static Value dateTime(Value value, SqlType type, Dialect dialect) {
    DateTime date = Temporals.dateTime(value);
    if (date != null) {
      return date;
    }
    if (!dialect.isMariaDb() || !type.isString()) {
      throw new NotModelled("a comparison of a date with a value that is no date");
    }
    return new DateTime(0, 0);
  }

  private static UnaryOperator<Value> string(SqlType type, SqlType domain, Dialect dialect) {
    if (domain.kind() == Kind.JSON) {
      return value -> Value.of(Json.of(value, type, dialect).write());
    }
    if (domain.isPacked()) {
      return value -> {
        try {
          return domain.assign(value.current(), type, Dialect.MARIADB);
        } catch (SqlError invalid) {
          throw new NotModelled("a comparison with a value that is no " + domain.sql());
        }
      };
    }
    CharacterSet characterSet = domain.collation().characterSet();
    if (!type.collation().isBinary()
        && !domain.collation().isBinary()
        && characterSet.maxBytes() < type.collation().characterSet().maxBytes()) {
      return value -> {
        if (!characterSet.restrict(value.text()).equals(value.text())) {
          throw new SqlError(ErrorCodes.MIXED_COLLATIONS, "Illegal mix of collations");
        }
        return value;
      };
    }
    return type.collation().isBinary() == domain.collation().isBinary()
        ? UnaryOperator.identity()
        : Casts.implicit(type, domain, dialect)::apply;
  }
}
