package dev.augur.engine.value;

import static java.util.Objects.requireNonNull;

import dev.augur.trace.Cell;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;

/**
 * The type of a column or an expression. As a comparator it gives the order of ORDER BY and of an
 * index: NULL first, and an ENUM by its labels' positions.
 *
 * @param length a string's most characters (bytes, for TEXT and BLOB), a BIT's bits, or a number's
 *     digits; 0 if not given
 * @param scale fraction digits, or {@link #FLOATING}
 * @param collation of a string; a binary string has {@link Collation#BINARY}, as do other types
 * @param labels of an ENUM or a SET
 */
public record SqlType(
    Kind kind,
    int length,
    int scale,
    boolean unsigned,
    boolean zerofill,
    Collation collation,
    Coercibility coercibility,
    List<String> labels)
    implements Comparator<Value> {
  /** The scale of a type whose values each bring their own. */
  public static final int FLOATING = -1;

  public static final SqlType NULL =
      of(Kind.NULL, 0, 0).withCollation(Collation.BINARY, Coercibility.IGNORABLE);
  public static final SqlType BIGINT = of(Kind.BIGINT, 0, 0);
  public static final SqlType UNSIGNED = BIGINT.asUnsigned(false);

  /** A truth value: 0, 1 or NULL. Its labels tell it from other integers, as JSON needs to. */
  public static final SqlType BOOLEAN = of(Kind.INT, 1, 0).withLabels(List.of("false", "true"));

  /** The labels of a MariaDB string that is known to hold JSON. No ENUM has a label so padded. */
  public static final List<String> JSON_TEXT = List.of("json ");

  /** The labels of the result of MariaDB's JSON_EXTRACT, which has conversions of its own. */
  public static final List<String> EXTRACTED_JSON = List.of("extracted json ");

  public static final SqlType DECIMAL = decimal(FLOATING);
  public static final SqlType DOUBLE = of(Kind.DOUBLE, 0, FLOATING);
  public static final SqlType DATE = of(Kind.DATE, 0, 0);
  public static final SqlType BINARY = text(Collation.BINARY);
  public static final SqlType HEX_LITERAL =
      of(Kind.HEX_LITERAL, 0, 0).withCollation(Collation.BINARY, Coercibility.COERCIBLE);

  /** MySQL's JSON. MariaDB's is a LONGTEXT. */
  public static final SqlType JSON =
      string(Kind.JSON, Integer.MAX_VALUE, Collation.named("utf8mb4_bin"));

  /** What a type's values are, as far as operators care. */
  public enum Family {
    NULL,
    INTEGER,
    DECIMAL,
    REAL,
    STRING,
    DATE_TIME,
    TIME
  }

  /** The server's types. BINARY, VARBINARY and BLOB are strings with the binary collation. */
  public enum Kind {
    NULL(Family.NULL),
    TINYINT(Family.INTEGER),
    SMALLINT(Family.INTEGER),
    MEDIUMINT(Family.INTEGER),
    INT(Family.INTEGER),
    BIGINT(Family.INTEGER),
    BIT(Family.INTEGER),
    YEAR(Family.INTEGER),
    DECIMAL(Family.DECIMAL),
    FLOAT(Family.REAL),
    DOUBLE(Family.REAL),
    DATE(Family.DATE_TIME),
    DATETIME(Family.DATE_TIME),
    TIMESTAMP(Family.DATE_TIME),
    TIME(Family.TIME),
    CHAR(Family.STRING),
    VARCHAR(Family.STRING),
    TEXT(Family.STRING),
    ENUM(Family.STRING),
    SET(Family.STRING),
    JSON(Family.STRING),
    /** MariaDB's UUID. */
    UUID(Family.STRING),
    /** MariaDB's INET4 or INET6, of as many bytes as its length. */
    INET(Family.STRING),
    /** {@code x'41'} or {@code b'1'}: bytes that are a number where one is wanted. */
    HEX_LITERAL(Family.STRING),
    /** A geometry or a vector, which is only stored and read. Its one label is its name. */
    OPAQUE(Family.STRING);

    private final Family family;

    Kind(Family family) {
      this.family = family;
    }
  }

  public SqlType {
    labels = List.copyOf(labels);
  }

  /** A type that is no string. */
  public static SqlType of(Kind kind, int length, int scale) {
    boolean unsigned = kind == Kind.BIT || kind == Kind.YEAR;
    return new SqlType(
        kind, length, scale, unsigned, false, Collation.BINARY, Coercibility.NUMERIC, List.of());
  }

  /** The type of a literal. It depends on the value's class and, for fractions, on their digits. */
  public static SqlType of(Value literal, Dialect dialect) {
    Value value = literal.current();
    if (value instanceof Value.Int) {
      return BIGINT;
    } else if (value instanceof Value.Text) {
      return text(dialect.connectionCollation());
    } else if (value instanceof Value.Decimal number) {
      BigDecimal decimal = number.value();
      return decimal.scale() == 0
              && decimal.signum() > 0
              && decimal.unscaledValue().bitLength() == 64
          ? UNSIGNED
          : decimal(decimal.scale());
    } else if (value instanceof DateTime dateTime) {
      return dateTime.digits() == DateTime.DATE_ONLY ? DATE : dateTime(dateTime.digits());
    } else if (value instanceof Time time) {
      return time(time.digits());
    }
    return value instanceof Value.Real ? DOUBLE : value.isNull() ? NULL : BINARY;
  }

  /** The type of a hex or bit literal. MariaDB never takes {@code x'41'} for a number. */
  public static SqlType ofHexLiteral(String literal, Dialect dialect) {
    return dialect.isMariaDb() && Character.toLowerCase(literal.charAt(0)) == 'x'
        ? BINARY
        : HEX_LITERAL;
  }

  public static SqlType decimal(int scale) {
    return of(Kind.DECIMAL, 65, scale);
  }

  public static SqlType dateTime(int digits) {
    return of(Kind.DATETIME, 0, digits);
  }

  public static SqlType time(int digits) {
    return of(Kind.TIME, 0, digits);
  }

  /** A string column's type. */
  public static SqlType string(Kind kind, int length, Collation collation) {
    return new SqlType(kind, length, 0, false, false, collation, Coercibility.IMPLICIT, List.of());
  }

  /** {@code UUID}, {@code INET4} or {@code INET6}. */
  public static SqlType packedNamed(String name) {
    return string(
        name.equals("UUID") ? Kind.UUID : Kind.INET,
        name.equals("INET4") ? 4 : 16,
        Collation.named("ascii_general_ci"));
  }

  /** A string of any length that yields to a column's collation, as a literal does. */
  public static SqlType text(Collation collation) {
    return string(Kind.VARCHAR, Integer.MAX_VALUE, collation)
        .withCollation(collation, Coercibility.COERCIBLE);
  }

  public SqlType withCollation(Collation newCollation, Coercibility newCoercibility) {
    return new SqlType(
        kind, length, scale, unsigned, zerofill, newCollation, newCoercibility, labels);
  }

  public SqlType withLabels(List<String> newLabels) {
    return new SqlType(kind, length, scale, unsigned, zerofill, collation, coercibility, newLabels);
  }

  public SqlType asUnsigned(boolean withZerofill) {
    return new SqlType(kind, length, scale, true, withZerofill, collation, coercibility, labels);
  }

  public Family family() {
    return kind.family;
  }

  public boolean isInteger() {
    return kind.family == Family.INTEGER;
  }

  public boolean isNumeric() {
    return isInteger() || kind.family == Family.DECIMAL || kind.family == Family.REAL;
  }

  public boolean isString() {
    return kind.family == Family.STRING;
  }

  public boolean isBinaryString() {
    return isString() && collation.isBinary();
  }

  public boolean isJson() {
    return kind == Kind.JSON || labels.equals(JSON_TEXT) || labels.equals(EXTRACTED_JSON);
  }

  /** Whether its values are shown as text, but stored and compared as bytes. */
  public boolean isPacked() {
    return kind == Kind.UUID || kind == Kind.INET;
  }

  /** The bytes of a value of a type that {@link #isPacked}. */
  public byte[] packed(Value value) {
    return requireNonNull(
        kind == Kind.UUID ? Uuids.parse(value.text()) : Addresses.parse(value.text()));
  }

  public boolean isTemporal() {
    return kind.family == Family.DATE_TIME || kind.family == Family.TIME;
  }

  /** The value that the server spelled so. Throws {@link NotModelled} if it is not of this type. */
  public Value fromCell(Cell cell) {
    return ValueText.read(this, cell);
  }

  /** The value as the text protocol sends it. */
  public Cell toCell(Value value) {
    Value shown = asString(value);
    if (shown instanceof Value.Bytes bytes) {
      return new Cell.Bytes(bytes.bytes());
    }
    return shown.isNull() ? Cell.NULL : new Cell.Text(shown.text());
  }

  /** The value where a string is wanted: NULL, text or bytes. */
  public Value asString(Value value) {
    return ValueText.write(this, value.current());
  }

  public String text(Value value) {
    return asString(value).text();
  }

  /** The value where a number is wanted: an ENUM gives its position, a hex literal its number. */
  public Value asNumber(Value value) {
    Value current = value.current();
    if (current.isNull()) {
      return current;
    }
    return switch (kind) {
      case ENUM, SET -> Value.unsigned(Labels.number(this, current.text()));
      case HEX_LITERAL -> ValueText.number(current.toBytes());
      default ->
          kind == Kind.JSON || labels.equals(EXTRACTED_JSON)
              ? JsonReader.number(current.text())
              : current;
    };
  }

  /**
   * What a column of this type holds once it is given the value. NULL stays NULL.
   *
   * @param dialect {@link Dialect#lenient} for a statement with IGNORE
   * @throws SqlError in strict mode, if the value does not fit
   */
  public Value assign(Value value, SqlType source, Dialect dialect) {
    if (value instanceof ServerMade made) {
      Value guess = made.current();
      return assign(guess, source, dialect).equals(guess)
          ? made
          : made.derived(this, () -> assign(made.current(), source, dialect.lenient()));
    }
    return value.isNull() ? value : new ColumnConversion(this, dialect).convert(value, source);
  }

  /** Assigns a value that has the type of a literal. */
  public Value assign(Value value, Dialect dialect) {
    return assign(value, of(value, dialect), dialect);
  }

  /** What a NOT NULL column without a default gets where that is no error: zero or nothing. */
  public Value implicitDefault() {
    return switch (kind) {
      case ENUM -> Value.of(labels.get(0));
      case JSON -> Value.of("null");
      default -> assign(isString() ? Value.of("") : Value.of(0), Dialect.MARIADB.lenient());
    };
  }

  @Override
  public int compare(Value left, Value right) {
    return left instanceof Value.Int one && right instanceof Value.Int other
        ? Long.compare(one.value(), other.value())
        : ValueOrder.compare(this, left.current(), right.current());
  }

  /** A hash key: two values of this type have equal keys exactly if they compare as equal. */
  public Object key(Value value) {
    return value instanceof Value.Int ? value : ValueOrder.key(this, value.current());
  }

  /** The type as a column definition writes it, with its collation. */
  public String sql() {
    return TypeSql.of(this);
  }

  @Override
  public String toString() {
    return sql();
  }
}
