package dev.augur.predictor.fix;

import static java.util.Objects.requireNonNull;

import dev.augur.predictor.rerun.Redraft;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Fix;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Further conditions on a write of one row, which make it match nothing once the row has changed.
 *
 * @param conditions for a statement of the write's code; none leave it as it is
 */
record Guard(StaleRead read, Step write, Function<Step, List<String>> conditions) {
  /** One proposal for all the guards, or none if there are none. */
  static List<Proposal> propose(Fix.Kind kind, String description, List<Guard> all) {
    Map<String, Guard> byCode = new LinkedHashMap<>();
    all.stream()
        .filter(guard -> guard.guarded(guard.write) != null)
        .forEach(guard -> byCode.putIfAbsent(guard.write.bound().shape().normalized(), guard));
    Collection<Guard> guards = byCode.values();
    if (guards.isEmpty()) {
      return List.of();
    }
    boolean moves = guards.stream().anyMatch(guard -> guard.overtaken() != null);
    return List.of(
        Proposal.ofStatements(
            kind,
            description + (moves ? " Do that before the other writes." : ""),
            guards.stream().map(Guard::edit).toList(),
            drafts -> {
              List<Redraft.Draft> edited = drafts;
              for (Guard guard : guards) {
                edited = guard.applyTo(edited);
              }
              return edited;
            }));
  }

  private @Nullable String guarded(Step step) {
    List<String> more = StaleRead.onlyRowOf(step) == null ? List.of() : conditions.apply(step);
    return more.isEmpty() ? null : new Clauses(Drafts.sql(step)).withConditions(more);
  }

  /** The first other write after the read, which would already be done when the guard misses. */
  private @Nullable Step overtaken() {
    Step first = read.later().stream().filter(Step::writes).findFirst().orElse(write);
    List<Step> steps = read.unit().steps();
    boolean undoable =
        steps.subList(steps.indexOf(first), steps.indexOf(write)).stream()
            .allMatch(Step::leavesOpen);
    return undoable ? null : first;
  }

  private Fix.Edit edit() {
    Step first = overtaken();
    String guarded = requireNonNull(guarded(write));
    return first == null
        ? new Fix.Edit(Drafts.sql(write), guarded)
        : new Fix.Edit(
            Drafts.sql(first) + "; " + Drafts.sql(write), guarded + "; " + Drafts.sql(first));
  }

  private List<Redraft.Draft> applyTo(List<Redraft.Draft> drafts) {
    List<Redraft.Draft> edited = new ArrayList<>(Drafts.edited(drafts, write, this::guarded));
    Step first = overtaken();
    int from = Drafts.find(drafts, step -> Drafts.isSameCode(step, write));
    int to = first == null ? -1 : Drafts.find(drafts, step -> Drafts.isSameCode(step, first));
    if (to >= 0 && from > to) {
      edited.add(to, edited.remove(from));
    }
    return edited;
  }
}
