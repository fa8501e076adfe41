package dev.augur.benchmarks.workload;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;

/**
 * A model of TPC-C: five transactions in one warehouse, which has its full size at scale 1,000.
 * Only the district and the stock are read with a lock.
 */
public final class TpcC implements Workload {
  private static final int LINES_PER_LOADED_ORDER = 10;

  private final int districts;
  private final int customers;
  private final int items;

  public TpcC(int scale) {
    districts = Math.min(10, 2 * scale);
    customers = 3 * scale;
    items = 100 * scale;
  }

  @Override
  public void load(Client client) throws SQLException {
    client.script(
        """
        CREATE TABLE warehouse (id INT PRIMARY KEY, name VARCHAR(10), tax DECIMAL(4, 4), sales DECIMAL(12, 2));
        CREATE TABLE district (id INT PRIMARY KEY, tax DECIMAL(4, 4), sales DECIMAL(12, 2), next_order INT);
        CREATE TABLE customer (district INT, id INT, first_name VARCHAR(16), last_name VARCHAR(16),
          discount DECIMAL(4, 4), balance DECIMAL(12, 2), payments INT, deliveries INT,
          PRIMARY KEY (district, id), KEY (district, last_name, first_name));
        CREATE TABLE history (district INT, customer INT, amount DECIMAL(6, 2), paid DATETIME);
        CREATE TABLE orders (district INT, id INT, customer INT, carrier INT, entered DATETIME,
          PRIMARY KEY (district, id), UNIQUE KEY (district, customer, id));
        CREATE TABLE new_order (district INT, id INT, PRIMARY KEY (district, id));
        CREATE TABLE order_line (district INT, order_id INT, line INT, item INT, quantity INT,
          amount DECIMAL(6, 2), delivered DATETIME, PRIMARY KEY (district, order_id, line));
        CREATE TABLE item (id INT PRIMARY KEY, name VARCHAR(24), price DECIMAL(5, 2));
        CREATE TABLE stock (item INT PRIMARY KEY, quantity INT, sold INT, orders INT);
        INSERT INTO warehouse VALUES (1, 'central', 0.075, 300000)
        """);
    client.fill("district", districts, id -> List.of(id, 0.05, 30000, customers + 1));
    client.fill(
        "item",
        items,
        id -> List.of(id, "item " + id, BigDecimal.valueOf(100 + id * 83 % 9900, 2)));
    client.fill("stock", items, id -> List.of(id, 10 + id * 7 % 91, 0, 0));
    for (int district = 1; district <= districts; district++) {
      loadDistrict(client, district);
    }
  }

  private void loadDistrict(Client client, int district) throws SQLException {
    client.fill(
        "customer",
        customers,
        id -> List.of(district, id, "first " + id, lastName(id), 0.1, -10, 1, 0));
    client.fill("history (district, customer, amount)", customers, id -> List.of(district, id, 10));
    client.fill("orders (district, id, customer)", customers, id -> List.of(district, id, id));
    client.fill(
        "new_order", (customers * 3 + 9) / 10, back -> List.of(district, customers + 1 - back));
    client.fill(
        "order_line (district, order_id, line, item, quantity, amount)",
        customers * LINES_PER_LOADED_ORDER,
        row ->
            List.of(
                district,
                1 + (row - 1) / LINES_PER_LOADED_ORDER,
                1 + row % LINES_PER_LOADED_ORDER,
                1 + (row * 31 + district) % items,
                5,
                row % 900));
  }

  @Override
  public void run(Client client, Turn turn) throws SQLException {
    int district = turn.pick(districts);
    client.transaction(
        () -> {
          switch (turn.choose(45, 43, 4, 4, 4)) {
            case 0 -> newOrder(client, turn, district);
            case 1 -> payment(client, turn, district);
            case 2 -> orderStatus(client, turn, district);
            case 3 -> delivery(client, turn);
            default -> stockLevel(client, turn, district);
          }
        });
  }

  private void newOrder(Client client, Turn turn, int district) throws SQLException {
    int customer = turn.pick(customers);
    client.one(
        "SELECT discount, last_name FROM customer WHERE district = ? AND id = ?",
        district,
        customer);
    client.one("SELECT tax FROM warehouse WHERE id = 1");
    int order =
        client
            .one("SELECT next_order, tax FROM district WHERE id = ? FOR UPDATE", district)
            .integer("next_order");
    client.update("UPDATE district SET next_order = next_order + 1 WHERE id = ?", district);
    client.update(
        "INSERT INTO orders VALUES (?, ?, ?, NULL, ?)", district, order, customer, turn.now());
    client.update("INSERT INTO new_order VALUES (?, ?)", district, order);
    int lines = 4 + turn.pick(11);
    for (int line = 1; line <= lines; line++) {
      int item = turn.pick(items);
      int quantity = turn.pick(10);
      BigDecimal price =
          client.one("SELECT price, name FROM item WHERE id = ?", item).decimal("price");
      int left =
          client
                  .one("SELECT quantity FROM stock WHERE item = ? FOR UPDATE", item)
                  .integer("quantity")
              - quantity;
      client.update(
          "UPDATE stock SET quantity = ?, sold = sold + ?, orders = orders + 1 WHERE item = ?",
          left < 10 ? left + 91 : left,
          quantity,
          item);
      client.update(
          "INSERT INTO order_line VALUES (?, ?, ?, ?, ?, ?, NULL)",
          district,
          order,
          line,
          item,
          quantity,
          price.multiply(BigDecimal.valueOf(quantity)));
    }
  }

  private void payment(Client client, Turn turn, int district) throws SQLException {
    BigDecimal amount = BigDecimal.valueOf(99 + turn.pick(499_901), 2);
    client.update("UPDATE warehouse SET sales = sales + ? WHERE id = 1", amount);
    client.one("SELECT name FROM warehouse WHERE id = 1");
    client.update("UPDATE district SET sales = sales + ? WHERE id = ?", amount, district);
    ResponseRow customer = customer(client, turn, district);
    int id = customer.integer("id");
    client.update(
        "UPDATE customer SET balance = ?, payments = ? WHERE district = ? AND id = ?",
        customer.decimal("balance").subtract(amount),
        customer.integer("payments") + 1,
        district,
        id);
    client.update("INSERT INTO history VALUES (?, ?, ?, ?)", district, id, amount, turn.now());
  }

  private void orderStatus(Client client, Turn turn, int district) throws SQLException {
    int customer = customer(client, turn, district).integer("id");
    ResponseRow order =
        client.one(
            "SELECT id, carrier, entered FROM orders WHERE district = ? AND customer = ? ORDER BY id DESC LIMIT 1",
            district,
            customer);
    client.query(
        "SELECT item, quantity, amount, delivered FROM order_line WHERE district = ? AND order_id = ?",
        district,
        order.integer("id"));
  }

  private void delivery(Client client, Turn turn) throws SQLException {
    for (int district = 1; district <= districts; district++) {
      for (ResponseRow oldest :
          client.query(
              "SELECT id FROM new_order WHERE district = ? ORDER BY id LIMIT 1", district)) {
        deliver(client, turn, district, oldest.integer("id"));
      }
    }
  }

  private static void deliver(Client client, Turn turn, int district, int order)
      throws SQLException {
    if (client.update("DELETE FROM new_order WHERE district = ? AND id = ?", district, order)
        == 0) {
      return;
    }
    int customer =
        client
            .one("SELECT customer FROM orders WHERE district = ? AND id = ?", district, order)
            .integer("customer");
    client.update(
        "UPDATE orders SET carrier = ? WHERE district = ? AND id = ?",
        turn.pick(10),
        district,
        order);
    client.update(
        "UPDATE order_line SET delivered = ? WHERE district = ? AND order_id = ?",
        turn.now(),
        district,
        order);
    ResponseRow lines =
        client.one(
            "SELECT SUM(amount) AS total FROM order_line WHERE district = ? AND order_id = ?",
            district,
            order);
    client.update(
        "UPDATE customer SET balance = balance + ?, deliveries = deliveries + 1 WHERE district = ? AND id = ?",
        lines.decimal("total"),
        district,
        customer);
  }

  private static void stockLevel(Client client, Turn turn, int district) throws SQLException {
    int next =
        client.one("SELECT next_order FROM district WHERE id = ?", district).integer("next_order");
    client.one(
        """
        SELECT COUNT(DISTINCT stock.item) FROM order_line JOIN stock ON stock.item = order_line.item
        WHERE district = ? AND order_id >= ? AND order_id < ? AND stock.quantity < ?""",
        district,
        next - 20,
        next,
        9 + turn.pick(11));
  }

  /** Three times in five, the middle one of those who share a last name. */
  private ResponseRow customer(Client client, Turn turn, int district) throws SQLException {
    int id = turn.pick(customers);
    String select =
        "SELECT id, first_name, balance, payments FROM customer WHERE district = ? AND ";
    List<ResponseRow> found =
        turn.choose(3, 2) == 0
            ? client.query(select + "last_name = ? ORDER BY first_name", district, lastName(id))
            : client.query(select + "id = ?", district, id);
    return found.get(found.size() / 2);
  }

  private static String lastName(int customer) {
    return "last " + customer % 1000;
  }
}
