package dev.augur.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The boundaries between modules and packages. This module is the one that sees them all. */
class ArchitectureTest {
  private static JavaClasses product;

  @BeforeAll
  static void readTheClasses() {
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    product =
        new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages(packages("trace proxy engine predictor replay confirm cli api", ""));
  }

  private static String[] packages(String names, String suffix) {
    return Arrays.stream(names.split(" "))
        .map(name -> "dev.augur." + name + suffix)
        .toArray(String[]::new);
  }

  @ParameterizedTest(name = "{0} uses only {1}")
  @CsvSource({
    "trace, trace",
    "proxy, proxy trace",
    "engine, engine trace",
    "predictor, predictor engine trace",
    "predictor.result, predictor.result trace",
    "replay, replay predictor.result trace",
    "confirm, confirm replay proxy predictor.result trace",
    "confirm.result, confirm.result predictor.result",
    "cli.policy, cli.policy cli.text confirm.result predictor.result trace",
    "cli.report, cli.report cli.policy cli.text confirm.result predictor.result replay trace"
  })
  void aPartUsesOnlyWhatLiesBelowIt(String part, String allowed) {
    noClasses()
        .that()
        .resideInAnyPackage(packages(part, ".."))
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.augur..").and(not(resideInAnyPackage(packages(allowed, "..")))))
        .check(product);
  }

  @ParameterizedTest
  @ValueSource(strings = {"engine", "predictor"})
  void packagesKeepTheOrderThatTheManualGives(String module) throws IOException {
    String page = Files.readString(Path.of("../docs/architecture.md"));
    String table = page.split("## The " + module + "'s packages")[1].split("\n## ")[0];
    List<String> order =
        Pattern.compile("`(\\w+)`").matcher(table).results().map(name -> name.group(1)).toList();
    for (JavaClass user : product) {
      String own = packageIn(module, user);
      if (!own.isEmpty()) {
        assertThat(order).contains(own);
        assertThat(user.getDirectDependenciesFromSelf())
            .filteredOn(
                use -> order.indexOf(packageIn(module, use.getTargetClass())) > order.indexOf(own))
            .isEmpty();
      }
    }
  }

  /** The name just below the module's, or empty. */
  private static String packageIn(String module, JavaClass type) {
    String[] names = type.getPackageName().split("\\.");
    return names.length > 3 && type.getPackageName().startsWith("dev.augur." + module + ".")
        ? names[3]
        : "";
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(
            product.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest(name = "only {1} sees {0}")
  @CsvSource({
    "net.sf.jsqlparser, engine.bind",
    "com.microsoft.z3, predictor.solve.z3",
    "com.ibm.icu, engine.value",
    "io.netty, proxy",
    "com.fasterxml.jackson, trace.file engine.value cli",
    "picocli, cli"
  })
  void aLibraryStaysWithItsOwner(String library, String owners) {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages(owners, ".."))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library + "..")
        .check(product);
  }

  @Test
  void theEngineKeepsItsParsersPlannerAndStorageToItself() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.augur.engine..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            packages(
                "engine.bind.syntax engine.bind.control engine.plan engine.store.lock engine.store.rows engine.store.tree",
                ".."))
        .check(product);
  }

  @Test
  void thePredictorOpensNoSocket() {
    noClasses()
        .that()
        .resideInAnyPackage(packages("engine predictor trace", ".."))
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "(java\\.sql|javax\\.(sql|net)|org\\.mariadb|com\\.mysql)\\..*"
                + "|java\\.net\\.(?!URLDecoder$).*|java\\.nio\\.channels\\..*(Socket|Datagram).*"
                + "|java\\.lang\\.ProcessBuilder")
        .check(product);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.augur.(**)").should().beFreeOfCycles().check(product);
  }
}
