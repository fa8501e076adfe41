package dev.augur.proxy.session;

import dev.augur.proxy.wire.Payload;
import dev.augur.proxy.wire.WireCharset;
import dev.augur.trace.Cell;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;

/** Makes valid text of a statement's bytes, without changing what its literals mean. */
public final class SqlText {
  private SqlText() {}

  /** The rest of the payload, with a hex literal for each string that text cannot carry. */
  public static String read(Payload payload, WireCharset characterSet, boolean backslashEscapes) {
    String sql = characterSet.escapedText(payload);
    if (characterSet.isUtf8() && WireCharset.isValid(sql)) {
      return sql;
    }
    StringBuilder text = new StringBuilder(sql.length());
    Lexer lexer = new Lexer(sql, backslashEscapes);
    int copied = 0;
    boolean introduced = false;
    for (Token token = lexer.next(); token != null; token = lexer.next()) {
      if (token.kind() == Token.Kind.STRING
          && needsHex(token.text(), introduced && !characterSet.isUtf8())) {
        text.append(sql, copied, token.start());
        if (token.start() > 0 && Character.isJavaIdentifierPart(sql.charAt(token.start() - 1))) {
          text.append(' ');
        }
        text.append(new Cell.Bytes(characterSet.encode(token.unquoted(backslashEscapes))));
        copied = token.end();
      }
      introduced = token.kind() == Token.Kind.WORD && sql.charAt(token.start()) == '_';
    }
    return WireCharset.valid(text.append(sql, copied, sql.length()).toString());
  }

  /** After an introducer such as {@code _binary}, the bytes count and not their characters. */
  private static boolean needsHex(String literal, boolean bytesCount) {
    return bytesCount
        ? literal.chars().anyMatch(unit -> unit >= 0x80)
        : !WireCharset.isValid(literal);
  }
}
