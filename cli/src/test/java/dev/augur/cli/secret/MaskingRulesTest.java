package dev.augur.cli.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.result.DamagedRow;
import dev.augur.trace.Cell;
import dev.augur.trace.Response;
import dev.augur.trace.Server;
import dev.augur.trace.Trace;
import dev.augur.trace.WebRequest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MaskingRulesTest {
  private static String masked(String sql) {
    SecretFinder finder = new SecretFinder();
    finder.statement(sql, null);
    return new Masks(finder.found()).in(sql);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "password",
        "user_pass",
        "passwd",
        "PasswordHash",
        "encrypted_password",
        "api_key",
        "apiKey",
        "APIKEY",
        "remember_token",
        "refreshToken",
        "client_secret",
        "session_id",
        "sessionid",
        "SESS_ID",
        "session_data",
        "user_activation_key",
        "salt",
        "otp",
        "reset_code",
        "private_key",
        "TOKEN_"
      })
  void aColumnLooksLikeACredential(String column) {
    assertThat(masked("UPDATE t SET `" + column + "` = 'Zq8xK3vN' WHERE id = 1"))
        .endsWith("` = '<secret-1>' WHERE id = 1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE t SET passenger = 'Zq8xK3vN', secretary = 'Ann Lee', shipping = 'by air', author = 'Ann'",
        "UPDATE t SET password_changed_at = 1700000000, token_type = 'bearer', token_count = 12345",
        "UPDATE account SET tokens = 12500, token_id = 88123, session_id = 7, has_password = 1",
        "UPDATE t SET password = '', token = NULL, otp_sent = '2024-01-02 03:04:05'",
        "UPDATE option SET option_value = 'My blog' WHERE option_name = 'blogname'",
        "UPDATE post SET data = 'Once upon a time' WHERE name = 'The secret garden'",
        "UPDATE conference_session SET title = 'A long talk on locks' WHERE id = 7",
        "SELECT 1 FROM t WHERE token = (SELECT token FROM u WHERE email = 'ann@example.org')"
      })
  void otherValuesStay(String sql) {
    assertThat(masked(sql)).isEqualTo(sql);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          INSERT INTO u (name, password) VALUES ('ann', '@'), ('bo', NULL) | Zq8xK3vN
          INSERT INTO shop.u (name, password) VALUES (CONCAT('a', 'b'), SHA2('@', 256)) | hunter2
          INSERT INTO u (name, token) SELECT 'ann', '@' FROM dual | Zq8xK3vN
          INSERT INTO u SET token = '@' ON DUPLICATE KEY UPDATE token = '@' | Zq8xK3vN
          SELECT 1 FROM u WHERE u.token IN ('@') AND name = 'ann' | Zq8xK3vN
          SELECT 1 FROM u WHERE LOWER(token) = BINARY '@' | Zq8xK3vN
          SELECT 1 FROM u WHERE '@' = u.token | Zq8xK3vN
          UPDATE u SET token = CASE id WHEN 1 THEN '@' END | Zq8xK3vN
          UPDATE u SET token = x'@' | 00ff10ab
          UPDATE u SET token = 0x@ | 00FF10AB
          UPDATE u SET pin = @ WHERE id = 1 | 4821
          UPDATE u SET password = '@' | password
          UPDATE u SET password = '@' | it''s mine
          UPDATE u SET password = '@' | a\\"b\\'c\\\\d
          UPDATE u SET password = "@" | pw
          UPDATE u SET password = '@' | pässwörd 密码
          UPDATE meta SET meta_value = '@' WHERE meta_key = 'session_tokens' | a:1:{s:4:\\"Zq8x\\";}
          INSERT INTO setting (name, value) VALUES ('title', 'Shop'), ('smtp.password', '@') | Zq8xK3vN
          DELETE FROM sessions WHERE id = '@' | 9f8e7d6c5b4a39281706
          INSERT INTO tokens (action, value) VALUES ('api', '@') | 9f8e7d6c5b4a39281706
          UPDATE u SET settings = '{"theme": "dark", "apiKey": "@"}' | Zq8xK3vN
          UPDATE u SET settings = 'a:1:{s:6:"secret";s:8:"@";}' | Zq8xK3vN
          INSERT INTO mail (body) VALUES ('Go to https://example.org/reset?token=@&user=7') | Zq8xK3vN
          INSERT INTO log (url) VALUES ('/login?password=@&user=7') | letmein
          UPDATE u SET settings = '{\\"password\\":\\"@\\"}' | letmein
          UPDATE u SET token = '@', note = 'sent @ by mail' | aBcDeFgHiJ
          UPDATE u SET settings = JSON_SET(settings, '$.token', '@') | Zq8xK3vN
          UPDATE u SET token = '@', note = 'sent @ by mail' | Zq8xK3vN
          """)
  void masksTheSecretAndNothingElse(String sql, String secret) {
    assertThat(masked(sql.replace("@", secret))).isEqualTo(sql.replace("@", "<secret-1>"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          reads '0123456789abcdefghijk...' at step 2 | reads '<secret-1>...' at step 2
          reads '01234567…' | reads '<secret-1>…'
          reads '…fghijklmno…' | reads '…<secret-1>…'
          Duplicate entry '7-0123456789abcdefghi' for key | Duplicate entry '7-<secret-1>' for key
          id = 0123, and so on... | id = 0123, and so on...
          """)
  void masksASecretThatWasCutShort(String sentence, String expected) {
    NamedValue secret = new NamedValue("token", "0123456789abcdefghijklmnopqrstuvwxyz", false);
    assertThat(new Masks(List.of(secret)).in(sentence)).isEqualTo(expected);
  }

  @Test
  void differentSecretsStayDifferent() {
    assertThat(
            masked(
                "UPDATE u SET token = 'new-0001' WHERE token = 'old-0001' OR token = 'new-0001'"))
        .isEqualTo(
            "UPDATE u SET token = '<secret-1>' WHERE token = '<secret-2>' OR token = '<secret-1>'");
  }

  @Test
  void aValueTakesItsNameFromItsRowOrFromItsQuery() {
    SecretFinder finder = new SecretFinder();
    finder.statement(
        "SELECT k, v FROM setting WHERE k IN ('title', 'api_key')",
        new Response.Rows(
            List.of("k", "v"), List.of(cells("title", "Shop"), cells("api_key", "first"))));
    finder.statement(
        "SELECT v FROM setting WHERE k = 'app_secret'",
        new Response.Rows(List.of("v"), List.of(cells("second"))));
    finder.damage(
        new DamagedRow("setting", "k = 'nonce_salt'", List.of("v"), cells("third"), List.of()));
    assertThat(finder.found()).map(NamedValue::text).containsExactly("first", "second", "third");
  }

  private static List<Cell> cells(String... texts) {
    return List.of(texts).stream().<Cell>map(Cell.Text::new).toList();
  }

  @Test
  void aRequestsCredentialsAreSecretsWhereverTheyAreStored() {
    WebRequest request =
        new WebRequest(
            1,
            "POST",
            "/login?next=home&access_token=from-the-url",
            "POST /login",
            List.of(
                new WebRequest.Header("Cookie", "lang=en; login=ann%7C0123456789abcdef0123"),
                new WebRequest.Header("Authorization", "Bearer from-a-header"),
                new WebRequest.Header("Accept", "text/html")),
            new Cell.Bytes("user%5Bname%5D=ann&user%5Bpassword%5D=two+words%21".getBytes(UTF_8)),
            200,
            0,
            1,
            false,
            false);
    Server server = new Server("8.4.0", Map.of(), Map.of(), 0);
    assertThat(RequestSecrets.of(new Trace(server, List.of(), List.of(), List.of(request), true)))
        .contains("from-the-url", "0123456789abcdef0123", "from-a-header", "two words!")
        .doesNotContain("en", "home", "ann", "text/html");
  }
}
