package dev.augur.proxy.steer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DetourTest {
  private final List<String> obstacles = new ArrayList<>();
  private final Detour detour =
      new Detour(
          Map.of("shop", "COPY"),
          List.of("shop", "billing", "mysql", "COPY"),
          "NOWHERE",
          obstacles::add);

  /** {@code %} stands where the database's name must change, and the other names must not. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE %.item SET %.item.stock = 0",
        "USE %",
        "SELECT 1; USE %; DELETE FROM % . item",
        "/*!50000 DELETE FROM %.item */",
        "SELECT shop.name, %.price(shop.id) FROM shop WHERE note = 'shop.item' -- shop.item",
        "UPDATE %.shop SET shop.name = 'x' WHERE shop.id IN (SELECT id FROM %.item)",
        "UPDATE shop JOIN owner ON owner.id = shop.owner, %.item SET shop.sold = 1",
        "UPDATE shop, (%.item) SET shop.sold = 1",
        "INSERT INTO shop SELECT * FROM %.shop ON DUPLICATE KEY UPDATE shop.n = shop.n + 1",
        "SELECT NEXT VALUE FOR %.numbers, NEXTVAL(%.numbers) FROM shop",
        "SELECT * FROM item USE INDEX (shop)",
        "CALL %.pay()",
        "PREPARE one FROM 'DELETE FROM %.item WHERE id = ?'",
        "EXECUTE IMMEDIATE 'DELETE FROM %.item'",
        "SELECT * FROM billing.invoice",
        "UPDATE COPY.item SET stock = 0"
      })
  void changesOnlyTheNamesOfTheDatabase(String pattern) {
    assertThat(detour.sql(pattern.replace("%", "shop"), true))
        .isEqualTo(pattern.replace("%", "`COPY`"));
    assertThat(obstacles).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"`shop`", "\"shop\"", "SHOP"})
  void knowsTheNameInAnySpelling(String name) {
    assertThat(detour.sql("DELETE FROM " + name + ".item", true))
        .isEqualTo("DELETE FROM `COPY`.item");
  }

  @Test
  void readsStringsAsTheSessionDoes() {
    String sql = "SELECT '\\'; DELETE FROM shop.item -- '";
    assertThat(detour.sql(sql, true)).isEqualTo(sql);
    assertThat(detour.sql(sql, false)).contains("`COPY`.item");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE billing.invoice SET paid = 1",
        "SELECT billing.charge(1)",
        "SELECT 1; DELETE FROM billing.invoice",
        "USE billing",
        "DELETE FROM mysql.user",
        "DROP DATABASE shop",
        "PREPARE one FROM @text",
        "EXECUTE IMMEDIATE CONCAT('DELETE FROM sh', 'op.item')"
      })
  void keepsOtherWritesFromTheServer(String sql) {
    assertThat(detour.sql(sql, true))
        .containsPattern("`NOWHERE`|^SIGNAL")
        .doesNotContain("billing", "mysql", "shop");
    assertThat(obstacles).hasSize(1);
  }
}
