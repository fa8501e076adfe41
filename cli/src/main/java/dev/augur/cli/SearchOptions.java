package dev.augur.cli;

import dev.augur.cli.report.Analysis;
import dev.augur.predictor.Options;
import dev.augur.predictor.Predictor;
import dev.augur.predictor.result.Acceptance;
import dev.augur.predictor.window.Level;
import dev.augur.predictor.window.Mode;
import dev.augur.trace.InputException;
import dev.augur.trace.Trace;
import java.util.function.BiFunction;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** What to predict, for predict and replay. */
final class SearchOptions {
  static final class Levels extends Choices<Level> {
    Levels() {
      super(Level.values());
    }
  }

  static final class Modes extends Choices<Mode> {
    Modes() {
      super(Mode.values());
    }
  }

  static final class Engines extends Choices<Options.Engine> {
    Engines() {
      super(Options.Engine.values());
    }
  }

  @Option(
      names = "--isolation",
      paramLabel = "LEVEL",
      converter = Levels.class,
      completionCandidates = Levels.class,
      description = "${COMPLETION-CANDIDATES}. Default: each transaction's recorded level.")
  private Level level = Level.RECORDED;

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      converter = Modes.class,
      completionCandidates = Modes.class,
      description =
          "After a changed response, a unit runs to its end (relaxed, the default) or stops"
              + " counting (strict).")
  private Mode mode = Mode.RELAXED;

  @Option(
      names = "--literal",
      description = "Take statements as recorded: no value flow, guarded writes or twins.")
  private boolean literal;

  @Option(names = "--no-twins", description = "Do not race a unit against a copy of itself.")
  private boolean noTwins;

  @Option(names = "--no-fixes", description = "Do not search for fixes.")
  private boolean noFixes;

  @Option(
      names = "--units-per-cycle",
      paramLabel = "N",
      description = "The most units in one race of a large trace. Default: ${DEFAULT-VALUE}.")
  private int unitsPerCycle = Options.defaults().unitsPerCycle();

  @Option(
      names = "--instances-per-site",
      paramLabel = "N",
      description = "How many windows to search for each code site. Default: ${DEFAULT-VALUE}.")
  private int instancesPerSite = Options.defaults().instancesPerSite();

  @Option(
      names = "--engine",
      paramLabel = "ENGINE",
      converter = Engines.class,
      completionCandidates = Engines.class,
      description = "Which search to use: ${COMPLETION-CANDIDATES}.")
  private Options.Engine engine = Options.defaults().engine();

  @Mixin private LimitOptions limits = new LimitOptions();

  /** A saved analysis was made with its own options, and others must not seem to have effect. */
  void requireNoneGiven(CommandLine command) {
    for (OptionSpec option : CommandSpec.forAnnotatedObject(new SearchOptions()).options()) {
      if (command.getParseResult().hasMatchedOption(option.longestName())) {
        throw new InputException(
            option.longestName() + " cannot change a saved analysis; give the trace instead");
      }
    }
  }

  boolean isLiteral() {
    return literal;
  }

  BiFunction<String, Trace, Analysis> predictor(Progress progress, Acceptance acceptance) {
    Options options =
        limits
            .options(progress)
            .withLevel(level)
            .withMode(mode)
            .withLiteral(literal)
            .withTwins(!noTwins)
            .withFixes(!noFixes)
            .withUnitsPerCycle(unitsPerCycle)
            .withInstancesPerSite(instancesPerSite)
            .withEngine(engine);
    return (name, trace) -> new Analysis(name, Predictor.predict(trace, options, acceptance));
  }
}
