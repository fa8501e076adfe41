package dev.augur.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
        .and()
        // It reads Z3 out of its own jar, through that jar's URL.
        .doNotHaveFullyQualifiedName("dev.augur.predictor.solve.z3.NativeLibrary")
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
