package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.content;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.status;

import java.math.BigDecimal;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.web.servlet.AutoConfigureMockMvc;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.web.servlet.MockMvc;
import org.springframework.transaction.annotation.Transactional;

@SpringBootTest
@AutoConfigureMockMvc
@Transactional
class ShopTest {
  @Autowired MockMvc client;
  @Autowired Products products;
  @Autowired Purchases purchases;
  Product kettle;

  @BeforeEach
  void stockTheShop() {
    kettle = products.save(new Product("Kettle", new BigDecimal("24.90"), 5));
    products.save(new Product("Teapot", new BigDecimal("12.50"), 8));
  }

  @Test
  void searchFindsByPartOfTheName() throws Exception {
    client.perform(get("/products?name=kett")).andExpect(content().json("[\"Kettle\"]"));
  }

  @Test
  void buyingLowersTheStock() throws Exception {
    client
        .perform(post("/products/{id}/purchases?quantity=2", kettle.id))
        .andExpect(status().isOk());
    assertThat(products.findById(kettle.id).orElseThrow().stock).isEqualTo(3);
    assertThat(purchases.count()).isOne();
  }

  @Test
  void nobodyBuysMoreThanThereIs() throws Exception {
    client
        .perform(post("/products/{id}/purchases?quantity=6", kettle.id))
        .andExpect(status().isConflict());
    assertThat(purchases.count()).isZero();
  }
}
