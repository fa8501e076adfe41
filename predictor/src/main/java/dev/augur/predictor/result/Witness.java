package dev.augur.predictor.result;

import dev.augur.trace.Frame;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Response;
import dev.augur.trace.Trace;
import dev.augur.trace.WebRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A predicted execution, cut down to the fewest units.
 *
 * @param trace the same execution as a trace, with its starting state
 * @param steps in the order in which they run
 * @param portable whether it is allowed by a portable level, which need not be one that InnoDB
 *     offers
 */
public record Witness(Trace trace, List<Unit> units, List<Step> steps, boolean portable) {
  public Witness {
    units = List.copyOf(units);
    steps = List.copyOf(steps);
  }

  /**
   * One lane of the interleaving.
   *
   * @param name a letter, with a prime for a twin
   * @param description which part of the recording it is
   * @param foundRows whether its counts mean matched rather than changed rows
   * @param setUp the SET statements that give a new connection this unit's session settings
   * @param follows the units that come before it in every serial order, as on its connection
   * @param number that of the recorded unit, which a twin shares with its original
   * @param request the id of its HTTP request, or {@link WebRequest#NONE}
   */
  public record Unit(
      String name,
      String description,
      @Nullable String caller,
      boolean foundRows,
      List<String> setUp,
      List<Integer> follows,
      int number,
      int request) {
    public Unit {
      setUp = List.copyOf(setUp);
      follows = List.copyOf(follows);
    }
  }

  /**
   * One statement. Each unit runs on a new connection with autocommit on, and ends outside any
   * transaction.
   *
   * @param sql runnable, with parameters written in, for a session in which backslash escapes are
   *     on
   * @param recorded the response in the recording, if the predicted one differs from it
   * @param recordedSql the statement in the recording, if its values were recomputed
   * @param now the server's clock during the statement, as microseconds of {@code NOW(6)} read as
   *     UTC
   * @param generatedKey the first auto-increment value that it takes in any order, or 0
   * @param serverMadeColumns result columns that hold a value that the server makes anew on each
   *     run, such as {@code UUID()}
   * @param relevant whether a reader needs it: it is on an edge, changes, or begins or ends a
   *     transaction around one that is
   * @param event the index of the recorded statement among the recording's events, or {@link
   *     #SUPPLIED}
   * @param frames the application's calls that led to it, innermost first
   */
  public record Step(
      int unit,
      String sql,
      @Nullable String database,
      IsolationLevel isolation,
      Response response,
      @Nullable Response recorded,
      @Nullable String recordedSql,
      long now,
      long generatedKey,
      List<Integer> serverMadeColumns,
      boolean relevant,
      int event,
      List<Frame> frames) {
    /** The event of a statement, such as a BEGIN, that the recording only implies. */
    public static final int SUPPLIED = -1;

    public Step {
      frames = List.copyOf(frames);
      serverMadeColumns = List.copyOf(serverMadeColumns);
    }

    public Step asRelevant() {
      return new Step(
          unit,
          sql,
          database,
          isolation,
          response,
          recorded,
          recordedSql,
          now,
          generatedKey,
          serverMadeColumns,
          true,
          event,
          frames);
    }
  }
}
