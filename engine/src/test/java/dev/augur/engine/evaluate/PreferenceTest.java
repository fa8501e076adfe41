package dev.augur.engine.evaluate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.engine.value.Dialect;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A preferred answer wins if SQL allows it, and only then. Rows are written {@code a b/c d}. */
class PreferenceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      SELECT id FROM t LIMIT 2                              | 4/3         | 3/4
      SELECT id FROM t LIMIT 2                              | 4/9         | 1/2
      SELECT id FROM t LIMIT 2                              | 4/4         | 1/2
      SELECT id FROM t LIMIT 2                              | 4           | 1/2
      SELECT id FROM t WHERE grade = 2 LIMIT 1              | 1           | 2
      SELECT id FROM t ORDER BY grade LIMIT 2               | 1/4         | 1/4
      SELECT id FROM t ORDER BY grade LIMIT 2               | 3/4         | 1/2
      SELECT id FROM t ORDER BY grade + 0 LIMIT 3, 2        | 2/5         | 2/5
      SELECT id FROM t ORDER BY grade, id LIMIT 2           | 1/4         | 1/2
      SELECT id FROM t ORDER BY grade DESC, RAND() LIMIT 2  | 5/3         | 5/3
      SELECT grade, id FROM t GROUP BY grade                | 1 1/2 4/3 5 | 1 1/2 4/3 5
      SELECT grade, id FROM t GROUP BY grade                | 1 1/2 5/3 5 | 1 1/2 2/3 5
      SELECT id, COUNT(*) FROM t                            | 3 5         | 3 5
      SELECT GROUP_CONCAT(id) FROM t WHERE grade = 2        | 4,2,3       | 4,2,3
      SELECT GROUP_CONCAT(id) FROM t WHERE grade = 2        | 4,2,2       | 2,3,4
      SELECT GROUP_CONCAT(id ORDER BY id) FROM t            | 2,1,3,4,5   | 1,2,3,4,5
      """)
  void prefersOnlyLegalAnswers(String sql, String preferred, String expected) {
    StoreRunner store = new StoreRunner(Dialect.MARIADB.server(), "test");
    store.run("CREATE TABLE t (id INT PRIMARY KEY, grade INT, KEY (grade))", null);
    store.run("INSERT INTO t VALUES (1, 1), (2, 2), (3, 2), (4, 2), (5, 3)", null);
    assertThat(store.answer(sql, rows(preferred))).isEqualTo(rows(expected));
  }

  private static List<List<String>> rows(String text) {
    return Arrays.stream(text.split("/")).map(row -> List.of(row.split(" "))).toList();
  }
}
