package shop;

import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** With MyBatis. */
@Service
class Loyalty {
  private final LoyaltyMapper mapper;

  Loyalty(LoyaltyMapper mapper) {
    this.mapper = mapper;
  }

  /** The race: of two awards, one is lost. */
  @Transactional
  void award(int customer, int points) {
    int before = mapper.points(customer);
    mapper.setPoints(customer, before + points);
  }
}
