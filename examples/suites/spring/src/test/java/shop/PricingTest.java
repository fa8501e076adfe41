package shop;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.jdbc.AutoConfigureTestDatabase;
import org.springframework.boot.test.autoconfigure.orm.jpa.DataJpaTest;
import org.springframework.context.annotation.Import;

@DataJpaTest(showSql = false)
@AutoConfigureTestDatabase(replace = AutoConfigureTestDatabase.Replace.NONE)
@Import(Pricing.class)
class PricingTest {
  @Autowired Tariffs tariffs;
  @Autowired Pricing pricing;

  @Test
  void aRiseAddsToTheFee() {
    long id = tariffs.save(new Tariff()).id;
    pricing.raise(id, BigDecimal.ONE);
    assertThat(tariffs.findById(id).orElseThrow().fee).isEqualByComparingTo("5.50");
  }
}
