package shop;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.web.servlet.AutoConfigureMockMvc;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.annotation.Transactional;

@SpringBootTest
@AutoConfigureMockMvc
@Transactional
class ServicesTest {
  @Autowired JdbcTemplate database;
  @Autowired GiftCards giftCards;
  @Autowired Newsletter newsletter;
  @Autowired Loyalty loyalty;

  @Test
  void aGiftCardPaysUntilItIsEmpty() {
    database.update("INSERT INTO gift_card VALUES ('BIRTHDAY', 2500)");
    assertThat(giftCards.pay("BIRTHDAY", 1999)).isTrue();
    assertThat(giftCards.pay("BIRTHDAY", 1999)).isFalse();
    assertThat(number("SELECT cents FROM gift_card")).isEqualTo(501);
  }

  @Test
  void subscribingStoresTheAddress() {
    newsletter.subscribe("reader@example.org");
    assertThat(number("SELECT COUNT(*) FROM subscriber")).isOne();
  }

  @Test
  void anAwardAddsPoints() {
    database.update("INSERT INTO loyalty VALUES (7, 120)");
    loyalty.award(7, 30);
    assertThat(number("SELECT points FROM loyalty")).isEqualTo(150);
  }

  private int number(String query) {
    return database.queryForObject(query, Integer.class);
  }
}
