package dev.augur.engine.ddl;

import dev.augur.engine.value.Collation;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.SqlType.Kind;
import dev.augur.trace.text.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reads a column's type. Its collation may come after other attributes, so it is settled last. */
final class TypeParser {
  private static final int TINY = 0xff;
  private static final int PLAIN = 0xffff;
  private static final int MEDIUM = 0xffffff;
  private static final int LONG = Integer.MAX_VALUE;
  private static final Set<String> OPAQUE =
      Set.of(
          "GEOMETRY",
          "POINT",
          "LINESTRING",
          "POLYGON",
          "MULTIPOINT",
          "MULTILINESTRING",
          "MULTIPOLYGON",
          "GEOMETRYCOLLECTION",
          "GEOMCOLLECTION",
          "VECTOR");

  private final Dialect dialect;
  private final CollationClause clause = new CollationClause();
  private final String name;
  private final List<String> labels = new ArrayList<>();
  private int length = -1;
  private int scale = -1;
  private boolean unsigned;
  private boolean zerofill;

  TypeParser(TokenCursor cursor) {
    dialect = cursor.dialect();
    name = readName(cursor);
    if (name.equals("ENUM") || name.equals("SET")) {
      cursor.group().split().forEach(label -> labels.add(label(label)));
    } else if (cursor.accept("(")) {
      length = cursor.size();
      scale = cursor.accept(",") ? cursor.size() : -1;
      cursor.expect(")");
    }
    if (scale > Math.min(length, 38)
        || (length > 6 && (name.startsWith("TIME") || name.equals("DATETIME")))) {
      throw new NotModelled("the type " + name + " with so many fraction digits");
    }
  }

  private String readName(TokenCursor cursor) {
    boolean national = cursor.accept("NATIONAL") || cursor.isAny("NCHAR", "NVARCHAR");
    clause.characterSet = national ? "utf8mb3" : null;
    String first = cursor.word();
    return switch (first) {
      case "CHAR", "CHARACTER", "NCHAR" ->
          cursor.acceptAny("VARYING", "VARCHAR") ? "VARCHAR" : "CHAR";
      case "DOUBLE" -> {
        cursor.accept("PRECISION");
        yield first;
      }
      case "LONG" -> {
        cursor.accept("VARCHAR");
        yield cursor.accept("VARBINARY") ? "MEDIUMBLOB" : "MEDIUMTEXT";
      }
      default -> first;
    };
  }

  private static String label(TokenCursor cursor) {
    if (!cursor.is(Token.Kind.STRING)) {
      throw cursor.unexpected();
    }
    return Collation.withoutPadding(cursor.next().unquoted(cursor.dialect().backslashEscapes()));
  }

  boolean is(String typeName) {
    return name.equals(typeName);
  }

  /** Reads an attribute of the type, if one comes next. */
  boolean readAttribute(TokenCursor cursor) {
    if (cursor.accept("UNSIGNED")) {
      unsigned = true;
    } else if (cursor.accept("ZEROFILL")) {
      zerofill = true;
    } else if (cursor.accept("BINARY")) {
      clause.binary = true;
    } else if (cursor.accept("ASCII")) {
      clause.characterSet = "latin1";
    } else if (cursor.accept("UNICODE")) {
      clause.characterSet = "ucs2";
    } else if (cursor.accept("BYTE")) {
      clause.characterSet = "binary";
    } else {
      return cursor.accept("SIGNED") || clause.read(cursor);
    }
    return true;
  }

  SqlType resolve(Collation tableCollation) {
    boolean bytes = name.endsWith("BLOB") || name.endsWith("BINARY");
    Collation collation = bytes ? Collation.BINARY : clause.resolve(tableCollation, dialect);
    return switch (name) {
      case "BOOL", "BOOLEAN" -> SqlType.of(Kind.TINYINT, 1, 0);
      case "TINYINT", "INT1" -> integer(Kind.TINYINT, 3);
      case "SMALLINT", "INT2" -> integer(Kind.SMALLINT, 5);
      case "MEDIUMINT", "MIDDLEINT", "INT3" -> integer(Kind.MEDIUMINT, 8);
      case "INT", "INTEGER", "INT4" -> integer(Kind.INT, 10);
      case "BIGINT", "INT8" -> integer(Kind.BIGINT, 20);
      case "SERIAL" -> SqlType.UNSIGNED;
      case "BIT" -> SqlType.of(Kind.BIT, Math.min(64, Math.max(length, 1)), 0);
      case "DECIMAL", "DEC", "NUMERIC", "FIXED" ->
          signed(
              SqlType.of(
                  Kind.DECIMAL, length <= 0 ? 10 : Math.min(length, 65), Math.max(scale, 0)));
      case "FLOAT", "FLOAT4" -> real(length > 24 && scale < 0 ? Kind.DOUBLE : Kind.FLOAT);
      case "DOUBLE", "FLOAT8" -> real(Kind.DOUBLE);
      case "REAL" -> real(dialect.hasMode("REAL_AS_FLOAT") ? Kind.FLOAT : Kind.DOUBLE);
      case "YEAR", "DATE" -> SqlType.of(Kind.valueOf(name), 0, 0);
      case "TIME", "DATETIME", "TIMESTAMP" ->
          SqlType.of(Kind.valueOf(name), 0, Math.max(length, 0));
      case "CHAR", "BINARY" ->
          SqlType.string(Kind.CHAR, length < 0 ? 1 : Math.min(length, TINY), collation);
      case "VARCHAR", "NVARCHAR", "VARBINARY" ->
          SqlType.string(Kind.VARCHAR, Math.max(length, 0), collation);
      case "TINYTEXT", "TINYBLOB" -> SqlType.string(Kind.TEXT, TINY, collation);
      case "TEXT", "BLOB" ->
          length <= 0 ? SqlType.string(Kind.TEXT, PLAIN, collation) : textFor(length, collation);
      case "MEDIUMTEXT", "MEDIUMBLOB" -> SqlType.string(Kind.TEXT, MEDIUM, collation);
      case "LONGTEXT", "LONGBLOB" -> SqlType.string(Kind.TEXT, LONG, collation);
      case "ENUM", "SET" -> SqlType.string(Kind.valueOf(name), 0, collation).withLabels(labels);
      case "JSON" ->
          dialect.isMariaDb()
              ? SqlType.string(Kind.TEXT, LONG, SqlType.JSON.collation())
              : SqlType.JSON;
      case "UUID", "INET4", "INET6" -> SqlType.packedNamed(name);
      default -> {
        if (!OPAQUE.contains(name)) {
          throw new NotModelled("a column of the type " + name);
        }
        yield opaque();
      }
    };
  }

  /** The smallest TEXT or BLOB that holds so many characters. */
  static SqlType textFor(int characters, Collation collation) {
    long bytes = (long) characters * collation.characterSet().maxBytes();
    return SqlType.string(
        Kind.TEXT,
        bytes <= TINY ? TINY : bytes <= PLAIN ? PLAIN : bytes <= MEDIUM ? MEDIUM : LONG,
        collation);
  }

  private SqlType opaque() {
    return SqlType.string(Kind.OPAQUE, 0, Collation.BINARY)
        .withLabels(
            List.of(name.toLowerCase(Locale.ROOT) + (length < 0 ? "" : "(" + length + ")")));
  }

  private SqlType integer(Kind kind, int zerofillWidth) {
    return signed(
        SqlType.of(kind, length > 0 ? Math.min(length, TINY) : zerofill ? zerofillWidth : 0, 0));
  }

  private SqlType real(Kind kind) {
    return signed(
        scale < 0
            ? SqlType.of(kind, 0, SqlType.FLOATING)
            : SqlType.of(kind, Math.min(length, TINY), scale));
  }

  private SqlType signed(SqlType type) {
    return unsigned || zerofill ? type.asUnsigned(zerofill) : type;
  }
}
