package dev.augur.predictor.visit;

import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Call;
import dev.augur.engine.store.Result;
import dev.augur.engine.store.State;
import dev.augur.engine.value.Value;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.infer.Rehearsal;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the window in which a guest from another test races its host. Thread-safe. */
public final class Visits {
  private static final String ASSUMPTION =
      "The two ran in different tests. In production they can be sent for the same rows, so one is"
          + " given the other's keys.";

  private final Conflicts conflicts;
  private final Domains domains;
  private final Map<Unit, Subjects> subjects = new ConcurrentHashMap<>();

  public Visits(Conflicts conflicts) {
    this.conflicts = conflicts;
    domains = new Domains(conflicts.patterns());
  }

  /**
   * Starts from the host's state, if need be with rows that only the guest's test made. None if the
   * guest, run alone, does not take its recorded course there.
   */
  public Optional<Window> of(Unit host, Unit guest) {
    if (!hasSameTables(guest, host.before().catalog())) {
      return Optional.empty();
    }
    KeyMapping mapping = new KeyMapping(subjectsOf(guest), subjectsOf(host), domains);
    List<Step> sent = new ArrayList<>();
    for (Step step : guest.steps()) {
      // The keys that it generated in its own test may be taken here.
      Call call = step.call().twin(step.call().number());
      sent.add(
          step.with(
              call.withLiterals(mapping.literals(sent.size(), call.literals())), step.outcome()));
    }
    return from(host.before(), host, guest, sent)
        .or(() -> from(mapping.withOwnRows(host.before()), host, guest, sent));
  }

  private Subjects subjectsOf(Unit unit) {
    return subjects.computeIfAbsent(
        unit, unused -> new Subjects(unit, domains, conflicts.inference()));
  }

  private Optional<Window> from(State start, Unit host, Unit guest, List<Step> sent) {
    List<Step> steps =
        Rehearsal.of(start, guest.settings(), sent, conflicts.inference().valueFlow(guest));
    Set<Column> contested = Collections.newSetFromMap(new IdentityHashMap<>());
    Stream.concat(host.steps().stream(), steps.stream())
        .flatMap(step -> step.outcome().writes().stream())
        .filter(change -> change.before() != null && change.after() != null)
        .forEach(change -> contested.addAll(change.assigned()));
    for (int at = 0; at < steps.size(); at++) {
      if (!isToldAlike(guest.steps().get(at), steps.get(at).outcome().result(), contested)) {
        return Optional.empty();
      }
    }
    List<Unit> units = List.of(host, guest.from(start, steps));
    return Optional.of(new Window(start, units, List.of(ASSUMPTION), (later, earlier) -> false));
  }

  private static boolean hasSameTables(Unit guest, Catalog catalog) {
    return guest.steps().stream()
        .flatMap(step -> step.command().accesses().stream())
        .map(TableAccess::table)
        .allMatch(table -> table.options().temporary() || catalog.table(table.name()) == table);
  }

  private boolean isToldAlike(Step recorded, Result now, Set<Column> contested) {
    Result then = recorded.outcome().result();
    if (then instanceof Result.Count was && now instanceof Result.Count is) {
      return (was.affected() == 0) == (is.affected() == 0);
    }
    if (!(then instanceof Result.Rows was && now instanceof Result.Rows is)) {
      return then.sameAs(now);
    }
    if (was.rows().size() != 1 || is.rows().size() != 1) {
      return was.rows().isEmpty() == is.rows().isEmpty();
    }
    Map<Integer, Column> shown = new HashMap<>();
    conflicts.inference().origins(recorded).stream()
        .filter(origin -> !origin.aggregated())
        .forEach(origin -> shown.put(origin.output(), origin.column().column()));
    return IntStream.range(0, was.outputs().size())
        .allMatch(
            at -> {
              Value old = was.rows().get(0)[at];
              Value fresh = is.rows().get(0)[at];
              Column column = shown.get(at);
              return column == null
                  ? isNothing(old) == isNothing(fresh)
                  : !contested.contains(column) || isSameStage(column, old, fresh);
            });
  }

  /** A count or a test, which code compares with zero. */
  private static boolean isNothing(Value value) {
    return value.isNull() || value.text().equals("0");
  }

  /** Code that ships a paid order would turn the host's unpaid one down. An amount may differ. */
  private static boolean isSameStage(Column column, Value old, Value fresh) {
    return Flags.isFlag(column) ? old.equals(fresh) : old.isNull() == fresh.isNull();
  }
}
