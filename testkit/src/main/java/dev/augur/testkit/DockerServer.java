package dev.augur.testkit;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.testcontainers.mysql.MySQLContainer;
import org.testcontainers.utility.MountableFile;

/** A server in a container. */
final class DockerServer {
  private static final String IMAGE = "mysql:8.4";
  private static final int READABLE_BY_ALL = 0b110_100_100;

  private DockerServer() {}

  /** Asks Docker's own client, because Testcontainers takes seconds to give up. */
  static boolean isAvailable() {
    try {
      Process client =
          new ProcessBuilder("docker", "info")
              .redirectErrorStream(true)
              .redirectOutput(Redirect.DISCARD)
              .start();
      boolean answered = client.waitFor(10, TimeUnit.SECONDS) && client.exitValue() == 0;
      client.destroyForcibly();
      return answered;
    } catch (IOException notInstalled) {
      return false;
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while looking for Docker", interrupted);
    }
  }

  static TestServer start(List<String> options) {
    MySQLContainer container = new Container().withUsername("root");
    if (!options.isEmpty()) {
      container.setCommand(
          options.stream().map(option -> withFileInside(option, container)).toArray(String[]::new));
    }
    container.start();
    return new TestServer(
        new TestServer.Login(
            container.getHost(),
            container.getMappedPort(MySQLContainer.MYSQL_PORT),
            container.getUsername(),
            container.getPassword()),
        container::stop);
  }

  /**
   * An option such as {@code --ssl-cert=FILE} names a file of this machine, so that is copied in.
   */
  private static String withFileInside(String option, MySQLContainer container) {
    int value = option.indexOf('=') + 1;
    Path file = Path.of(option.substring(value));
    if (!file.isAbsolute() || !Files.isRegularFile(file)) {
      return option;
    }
    String inside = "/etc/augur/" + file.getFileName();
    // The server does not run as the copy's owner.
    container.withCopyFileToContainer(MountableFile.forHostPath(file, READABLE_BY_ALL), inside);
    return option.substring(0, value) + inside;
  }

  /** Waits for the server through MariaDB Connector/J, which every module's tests have. */
  private static final class Container extends MySQLContainer {
    Container() {
      super(IMAGE);
    }

    @Override
    public String getDriverClassName() {
      return "org.mariadb.jdbc.Driver";
    }

    @Override
    public String getJdbcUrl() {
      return super.getJdbcUrl().replaceFirst("jdbc:mysql:", "jdbc:mariadb:");
    }
  }
}
