package shop;

import java.math.BigDecimal;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** With Spring Data, outside any web request. */
@Service
class Pricing {
  private final Tariffs tariffs;

  Pricing(Tariffs tariffs) {
    this.tariffs = tariffs;
  }

  /** The race: of two rises, one is lost. */
  @Transactional
  void raise(long id, BigDecimal amount) {
    Tariff tariff = tariffs.findById(id).orElseThrow();
    tariff.fee = tariff.fee.add(amount);
  }
}
