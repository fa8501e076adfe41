package dev.augur.junit;

import com.zaxxer.hikari.HikariDataSource;
import dev.augur.testkit.TestServer;

final class Pools {
  private Pools() {}

  static HikariDataSource to(String url) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    pool.setUsername(TestServer.shared().user());
    pool.setPassword(TestServer.shared().password());
    pool.setMaximumPoolSize(3);
    return pool;
  }
}
