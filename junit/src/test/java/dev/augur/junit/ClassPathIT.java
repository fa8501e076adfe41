package dev.augur.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.api.Recording;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** Adding the library must change nothing else about a user's tests. */
class ClassPathIT {
  @Test
  void theJarHoldsClassesUnderAugursNameAlone() throws Exception {
    File jar =
        new File(Recording.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (ZipFile zip = new ZipFile(jar)) {
      assertThat(zip.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
          .contains("dev/augur/junit/RecordedSuite.class")
          .allMatch(name -> name.startsWith("dev/augur/") || name.matches("META-INF/.*(?<!class)"));
    }
  }

  @Test
  void itsPomBringsNoDependency() throws Exception {
    String pom = Files.readString(Path.of(".reduced-pom.xml"));
    assertThat(pom.split("<dependency>"))
        .hasSizeGreaterThan(1)
        .filteredOn(part -> part.contains("</dependency>"))
        .allMatch(part -> part.matches("(?s).*<scope>(test|provided)</scope>.*</dependency>.*"));
  }

  @Test
  void itsDriverAnswersNoUrlOfTheApplication() throws SQLException {
    Driver own =
        Collections.list(DriverManager.getDrivers()).stream()
            .filter(driver -> driver.getClass().getName().startsWith("dev.augur."))
            .findFirst()
            .orElseThrow();
    assertThat(own.acceptsURL("jdbc:mariadb://localhost/shop")).isFalse();
    assertThat(own.acceptsURL("jdbc:mysql://localhost/shop?permitMysqlScheme")).isFalse();
  }
}
