package dev.augur.predictor.rerun;

import dev.augur.engine.bind.Binder;
import dev.augur.engine.bind.Bound;
import dev.augur.engine.schema.Catalog;
import dev.augur.engine.store.Call;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Session;
import dev.augur.engine.store.SessionSettings;
import dev.augur.engine.store.State;
import dev.augur.engine.store.Store;
import dev.augur.engine.value.Dialect;
import dev.augur.trace.IsolationLevel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs statements that stand in for recorded ones, alone on a new session, and gives the steps that
 * a recording of them would. All runs must be on states of one schema.
 */
public final class Redraft {
  private final Map<Dialect, Binder> binders = new HashMap<>();
  private final Runnable checkpoint;
  private final Footprints footprints = new Footprints();

  /**
   * A statement to run.
   *
   * @param origin the recorded step that it replaces or stands beside
   * @param sql null for the origin's own
   */
  public record Draft(Step origin, @Nullable String sql, IsolationLevel level) {
    public Draft withSql(String other) {
      return new Draft(origin, other, level);
    }

    public String text() {
      return sql != null ? sql : origin.bound().shape().render(origin.call().literals());
    }
  }

  /** The checkpoint is run before each statement, and may throw to give up. */
  public Redraft(Runnable checkpoint) {
    this.checkpoint = checkpoint;
  }

  public List<Step> run(State start, SessionSettings settings, List<Draft> drafts) {
    Session session = new Store(start).open(settings);
    Catalog catalog = start.catalog();
    List<Step> steps = new ArrayList<>();
    for (Draft draft : drafts) {
      checkpoint.run();
      Step origin = draft.origin;
      boolean same =
          draft.sql == null
              && origin.footprint().reads().stream()
                  .allMatch(
                      table -> catalog.table(table) == origin.before().catalog().table(table));
      boolean sameSchema = catalog == origin.before().catalog();
      Bound bound =
          same
              ? origin.bound()
              : binders
                  .computeIfAbsent(origin.settings().dialect(), Binder::new)
                  .bind(draft.text(), origin.statement().context().database(), catalog);
      Call call =
          (same
                  ? origin.call()
                  : origin.call().withCommand(bound.command()).withLiterals(bound.literals()))
              .withLevel(draft.level);
      Outcome outcome = session.execute(call);
      steps.add(
          new Step(
              origin.number(),
              origin.statement(),
              bound,
              same && sameSchema ? origin.footprint() : footprints.of(bound.shape(), catalog),
              call,
              outcome,
              start,
              settings,
              session.inTransaction(),
              session.namedLocks(),
              false,
              Step.Fidelity.EXACT,
              null));
    }
    return steps;
  }
}
