package shop;

import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** With JdbcTemplate. */
@Service
class GiftCards {
  private static final String BALANCE = "SELECT cents FROM gift_card WHERE code = ?";

  private final JdbcTemplate database;

  GiftCards(JdbcTemplate database) {
    this.database = database;
  }

  /** The race: two payments both start from the same balance. */
  @Transactional
  boolean pay(String code, int cents) {
    int balance = database.queryForObject(BALANCE, Integer.class, code);
    if (balance < cents) {
      return false;
    }
    database.update("UPDATE gift_card SET cents = ? WHERE code = ?", balance - cents, code);
    return true;
  }
}
