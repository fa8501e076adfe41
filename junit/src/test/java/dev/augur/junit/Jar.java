package dev.augur.junit;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.sql.DataSource;

/** An application whose withdrawals race unless it locks. */
record Jar(DataSource database, boolean locks) {
  static final String[] SCHEMA = {
    "CREATE TABLE jar (name VARCHAR(9) PRIMARY KEY, coins INT) COLLATE utf8mb4_unicode_ci",
    "INSERT INTO jar VALUES ('Café', 100)"
  };

  void take(int coins) throws SQLException {
    String query = "SELECT coins FROM jar WHERE name = 'CAFE'" + (locks ? " FOR UPDATE" : "");
    try (Connection connection = database.getConnection();
        PreparedStatement read = connection.prepareStatement(query);
        PreparedStatement write =
            connection.prepareStatement("UPDATE jar SET coins = ? WHERE name = 'CAFE'")) {
      connection.setAutoCommit(false);
      try (ResultSet row = read.executeQuery()) {
        row.next();
        write.setInt(1, row.getInt(1) - coins);
      }
      write.executeUpdate();
      connection.commit();
    }
  }
}
