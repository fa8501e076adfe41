package dev.augur.proxy.session;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.proxy.wire.Payload;
import dev.augur.proxy.wire.WireCharset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTextTest {
  /** Each character of the input stands for one byte. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      utf8mb4 | SELECT 'Ã©', 'a'          | SELECT 'é', 'a'
      utf8mb4 | SELECT _binary'ÿ\\0''', 1 | SELECT _binary x'ff0027', 1
      utf8mb4 | SELECT 'Ã©ÿ' /* ÿ */      | SELECT x'c3a9ff' /* \ufffd */
      latin1  | SELECT 'é', _binary 'é'   | SELECT 'é', _binary x'e9'
      dec8    | SELECT 'a', 'é'           | SELECT 'a', x'e9'
      """)
  void literalsThatAreNotTextBecomeHex(String characterSet, String sent, String recorded) {
    byte[] bytes = sent.getBytes(ISO_8859_1);
    assertThat(
            SqlText.read(
                new Payload(bytes, 0, bytes.length), WireCharset.named(characterSet), true))
        .isEqualTo(recorded);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GRANT ALL ON *.* TO u IDENTIFIED BY 'secret'",
        "CREATE USER u IDENTIFIED VIA ed25519 USING PASSWORD('secret')",
        "ALTER USER u IDENTIFIED BY 'new' REPLACE 'secret'",
        "set password = 'secret'",
        "/*!50700 SET PASSWORD = 'secret' */",
        "CHANGE MASTER TO MASTER_PASSWORD = 'secret'",
        "EXECUTE IMMEDIATE 'SET PASSWORD = PASSWORD(''secret'')'",
        "SELECT 1; CREATE USER u IDENTIFIED BY 'secret"
      })
  void passwordsAreRedacted(String sql) {
    assertThat(Passwords.redact(sql, true)).contains(Passwords.REDACTED).doesNotContain("secret");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE users SET password = 'data';",
        "INSERT INTO posts VALUES ('; it was identified by ''x''')",
        "CREATE TABLE users (identified INT, password TEXT DEFAULT 'x')"
      })
  void anApplicationsOwnDataIsLeftAlone(String sql) {
    assertThat(Passwords.redact(sql, true)).isNull();
  }
}
