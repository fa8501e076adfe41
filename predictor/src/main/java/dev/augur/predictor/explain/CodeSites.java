package dev.augur.predictor.explain;

import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.store.Change;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Fingerprints;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.unit.Callers;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Move;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Names the code behind races and hazards. Thread-safe. */
final class CodeSites {
  private final FormerFingerprints former;

  CodeSites(FormerFingerprints former) {
    this.former = former;
  }

  CodeSite of(Race race) {
    List<String> parts = race.identity().parts();
    List<Bearing> bearings = race.judgement().bearings();
    Draft draft = new Draft(race.execution());
    for (int at = 0; at < race.cycle().size(); at++) {
      draft.add(race.cycle().get(at), bearings.get(at).columns());
    }
    bearings.stream()
        .flatMap(bearing -> bearing.stored().stream())
        .forEach(target -> draft.columns.add(nameOf(target.access().table(), target.column())));
    if (draft.shapes.isEmpty()) {
      race.execution().moves().stream().filter(Move::divergent).forEach(draft::addWhole);
    }
    return draft.site(Fingerprints.of(parts), former.of(parts));
  }

  /** The site of one edge, to hold against the user's rules. It has no fingerprint. */
  static CodeSite of(Execution execution, Dependency edge) {
    Draft draft = new Draft(execution);
    draft.add(edge, List.of());
    return draft.site("", List.of());
  }

  /** The site of the statements that meet a hazard. */
  static CodeSite of(Execution execution, Hazard.Kind kind, List<Move> moves, Conflicts conflicts) {
    Draft draft = new Draft(execution);
    Set<String> code = new TreeSet<>();
    for (Move move : moves) {
      Unit unit = execution.window().units().get(move.unit());
      draft.addWhole(move);
      conflicts.of(unit).touchesOf(move.step()).forEach(touch -> draft.keys.addAll(touch.kinds()));
      code.add(new Identities().codeOf(unit, move.step()));
    }
    return draft.site(
        Fingerprints.of(
            Stream.of(List.of(kind.title()), code, draft.tables, draft.keys)
                .flatMap(Collection::stream)
                .toList()),
        List.of(FormerFingerprints.of(kind.name(), draft.shapes.stream(), draft.keys.stream())));
  }

  private static String nameOf(Table table, Column column) {
    return table.name().name() + "." + column.name();
  }

  private static final class Draft {
    final Execution execution;
    final Set<String> shapes = new TreeSet<>();
    final Set<String> tables = new TreeSet<>();
    final Set<String> columns = new TreeSet<>();
    final Set<String> keys = new TreeSet<>();
    final Set<String> callers = new TreeSet<>();

    Draft(Execution execution) {
      this.execution = execution;
    }

    /**
     * If no columns are {@code telling}, those of a changed row are, or those that find a new one.
     */
    void add(Dependency edge, List<Column> telling) {
      Dependency.Subject subject = edge.subject();
      if (subject != null) {
        add(execution.moves().get(edge.from()));
        add(execution.moves().get(edge.to()));
        Change change = subject.change();
        boolean updated = change.before() != null && change.after() != null;
        add(
            change.table(),
            !telling.isEmpty() ? telling : updated ? subject.columns() : subject.conditions());
        subject.kindOfRow().stream().skip(1).forEach(keys::add);
      }
    }

    void add(Table table, List<Column> some) {
      tables.add(table.name().name());
      some.forEach(column -> columns.add(nameOf(table, column)));
    }

    void add(Move move) {
      shapes.add(move.step().bound().shape().normalized());
      Unit unit = execution.window().units().get(move.unit());
      String own = Callers.of(unit, move.step()).describe();
      Optional.ofNullable(own == null ? unit.caller() : own).ifPresent(callers::add);
    }

    void addWhole(Move move) {
      add(move);
      move.call().command().accesses().forEach(access -> add(access.table(), List.of()));
    }

    CodeSite site(String fingerprint, List<String> former) {
      return new CodeSite(
          fingerprint,
          former,
          List.copyOf(shapes),
          List.copyOf(tables),
          List.copyOf(columns),
          List.copyOf(keys),
          List.copyOf(callers));
    }
  }
}
