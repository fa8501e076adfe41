package shop;

import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.delete;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.status;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.web.servlet.AutoConfigureMockMvc;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.test.web.servlet.MockMvc;
import org.springframework.transaction.annotation.Transactional;

@SpringBootTest
@AutoConfigureMockMvc
@Transactional
class WorkshopTest {
  @Autowired MockMvc client;
  @Autowired JdbcTemplate database;
  int workshop;

  @BeforeEach
  void planAWorkshop() {
    database.update("INSERT INTO workshop (cancelled) VALUES (FALSE)");
    workshop = database.queryForObject("SELECT LAST_INSERT_ID()", Integer.class);
  }

  @Test
  void anyoneCanJoin() throws Exception {
    client.perform(post("/workshops/{id}/attendees", workshop)).andExpect(status().isOk());
  }

  @Test
  void anEmptyWorkshopCanBeCancelled() throws Exception {
    client.perform(delete("/workshops/{id}", workshop)).andExpect(status().isOk());
  }
}
