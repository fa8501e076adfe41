package dev.augur.proxy.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.trace.Frame;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgentFramesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "DO 1 /*a='1',augur_frames='x:1:m'*/ | DO 1 /*a='1'*/",
        "DO 1 /*augur_frames='x:1:m',b='2'*/ | DO 1 /*b='2'*/",
        "DO 1 /*augur_frames='x:1:m'*/;      | DO 1;",
        "DO/*augur_frames='x:1:m'*/1         | DO 1",
      })
  void theKeyLeavesTheText(String sent, String recorded) {
    AgentFrames labelled = AgentFrames.in(sent, true);
    assertThat(labelled.sql()).isEqualTo(recorded);
    assertThat(labelled.frames()).containsExactly(new Frame("x", 1, "m"));
  }

  @Test
  void framesAreDecodedAndThoseThatMakeNoSenseAreDropped() {
    String sql = "DO 1 /*augur_frames='a%20b%2Fc++.rb:7:Shop::Order%23pay|junk%7Cd.js%3A2%3A'*/";
    assertThat(AgentFrames.in(sql, true).frames())
        .containsExactly(new Frame("a b/c++.rb", 7, "Shop::Order#pay"), new Frame("d.js", 2, ""));
    assertThat(AgentFrames.in("DO 1 /*augur_frames='%z:1:m'*/", true).frames()).isEmpty();
  }

  @Test
  void dataThatLooksLikeTheKeyIsData() {
    String sql = "INSERT INTO t VALUES (\"/*augur_frames='x:1:m'*/\")";
    assertThat(AgentFrames.in(sql, true).sql()).isEqualTo(sql);
  }
}
