package dev.augur.benchmarks.workload;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;

/**
 * A model of the requests of Spree, a shop written in Rails. A request reads outside any
 * transaction, saves in one or more short ones, and then adds the order up again.
 */
final class Shop {
  private final Client client;
  private final Workload.Turn turn;

  Shop(Client client, Workload.Turn turn) {
    this.client = client;
    this.turn = turn;
  }

  /** Orders 1 and 2 each hold one of variant 1, which has two in stock. */
  static void load(Client client, int variants) throws SQLException {
    client.script(
        """
        CREATE TABLE variants (id INT PRIMARY KEY, sku VARCHAR(255), price DECIMAL(10, 2));
        CREATE TABLE stock_items (id INT PRIMARY KEY, variant_id INT, count_on_hand INT, KEY (variant_id));
        CREATE TABLE orders (id INT PRIMARY KEY, number VARCHAR(32), state VARCHAR(255), item_count INT,
          total DECIMAL(10, 2), completed_at DATETIME, updated_at DATETIME, KEY (number));
        CREATE TABLE line_items (id INT AUTO_INCREMENT PRIMARY KEY, order_id INT, variant_id INT,
          quantity INT, price DECIMAL(10, 2), KEY (order_id), KEY (variant_id));
        CREATE TABLE promotions (id INT PRIMARY KEY, code VARCHAR(255), usage_limit INT, discount DECIMAL(10, 2));
        CREATE TABLE adjustments (id INT AUTO_INCREMENT PRIMARY KEY, order_id INT, promotion_id INT,
          amount DECIMAL(10, 2), KEY (order_id), KEY (promotion_id));
        CREATE TABLE payments (id INT AUTO_INCREMENT PRIMARY KEY, order_id INT, amount DECIMAL(10, 2),
          state VARCHAR(255), KEY (order_id));
        INSERT INTO orders VALUES (1, 'R1', 'cart', 1, 15.99, NULL, NULL), (2, 'R2', 'cart', 1, 15.99, NULL, NULL);
        INSERT INTO line_items VALUES (1, 1, 1, 1, 15.99), (2, 2, 1, 1, 15.99);
        INSERT INTO promotions VALUES (1, 'spring', 2, 5)
        """);
    client.fill(
        "variants",
        variants,
        id -> List.of(id, "SKU-" + id, BigDecimal.valueOf(1499 + 100L * id, 2)));
    client.fill("stock_items", variants, id -> List.of(id, id, id == 1 ? 2 : 1_000_000));
  }

  void addItem(String number, int variant) throws SQLException {
    int order = openOrder("add_item", number).integer("id");
    BigDecimal price =
        client.one("SELECT * FROM variants WHERE id = ? LIMIT 1", variant).decimal("price");
    List<ResponseRow> lines =
        client.query(
            "SELECT * FROM line_items WHERE order_id = ? AND variant_id = ? LIMIT 1",
            order,
            variant);
    int quantity = lines.isEmpty() ? 1 : lines.get(0).integer("quantity") + 1;
    if (!inStock(variant, quantity)) {
      return;
    }
    client.transaction(
        () -> {
          if (lines.isEmpty()) {
            client.update(
                "INSERT INTO line_items (order_id, variant_id, quantity, price) VALUES (?, ?, 1, ?)",
                order,
                variant,
                price);
          } else {
            client.update(
                "UPDATE line_items SET quantity = ? WHERE id = ?",
                quantity,
                lines.get(0).integer("id"));
          }
          client.update("UPDATE orders SET updated_at = ? WHERE id = ?", turn.now(), order);
        });
    addUp(order);
  }

  void emptyCart(String number) throws SQLException {
    int order = openOrder("empty_cart", number).integer("id");
    List<ResponseRow> lines = lines(order);
    client.transaction(
        () -> {
          for (ResponseRow line : lines) {
            client.update("DELETE FROM line_items WHERE id = ?", line.integer("id"));
          }
        });
    addUp(order);
  }

  void applyCoupon(String number) throws SQLException {
    int order = openOrder("apply_coupon", number).integer("id");
    ResponseRow promotion =
        client.one("SELECT * FROM promotions WHERE LOWER(code) = 'spring' LIMIT 1");
    int id = promotion.integer("id");
    ResponseRow used =
        client.one("SELECT COUNT(*) AS uses FROM adjustments WHERE promotion_id = ?", id);
    if (used.integer("uses") < promotion.integer("usage_limit")) {
      client.transaction(
          () ->
              client.update(
                  "INSERT INTO adjustments (order_id, promotion_id, amount) VALUES (?, ?, ?)",
                  order,
                  id,
                  promotion.decimal("discount").negate()));
      addUp(order);
    }
  }

  void complete(String number) throws SQLException {
    ResponseRow order = openOrder("complete", number);
    int id = order.integer("id");
    List<ResponseRow> lines = lines(id);
    for (ResponseRow line : lines) {
      if (!inStock(line.integer("variant_id"), line.integer("quantity"))) {
        return;
      }
    }
    client.transaction(
        () -> {
          client.update(
              "INSERT INTO payments (order_id, amount, state) VALUES (?, ?, 'completed')",
              id,
              order.decimal("total"));
          for (ResponseRow line : lines) {
            ResponseRow stock =
                client.one(
                    "SELECT * FROM stock_items WHERE variant_id = ? LIMIT 1 FOR UPDATE",
                    line.integer("variant_id"));
            client.update(
                "UPDATE stock_items SET count_on_hand = ? WHERE id = ?",
                stock.integer("count_on_hand") - line.integer("quantity"),
                stock.integer("id"));
          }
          client.update(
              "UPDATE orders SET state = 'complete', completed_at = ? WHERE id = ?",
              turn.now(),
              id);
        });
  }

  private ResponseRow openOrder(String route, String number) throws SQLException {
    client.beginRequest(turn.number(), route);
    return client.one(
        "SELECT id, state, total FROM orders WHERE number = ? AND completed_at IS NULL LIMIT 1",
        number);
  }

  private List<ResponseRow> lines(int order) throws SQLException {
    return client.query("SELECT * FROM line_items WHERE order_id = ? ORDER BY id", order);
  }

  private boolean inStock(int variant, int quantity) throws SQLException {
    return client
            .one(
                "SELECT SUM(count_on_hand) AS stock FROM stock_items WHERE variant_id = ?", variant)
            .integer("stock")
        >= quantity;
  }

  private void addUp(int order) throws SQLException {
    BigDecimal count = sum("quantity", "line_items", order);
    BigDecimal total =
        sum("price * quantity", "line_items", order).add(sum("amount", "adjustments", order));
    client.update(
        "UPDATE orders SET item_count = ?, total = ?, updated_at = ? WHERE id = ?",
        count,
        total,
        turn.now(),
        order);
  }

  private BigDecimal sum(String term, String table, int order) throws SQLException {
    return client
        .one("SELECT SUM(" + term + ") AS total FROM " + table + " WHERE order_id = ?", order)
        .decimal("total");
  }
}
