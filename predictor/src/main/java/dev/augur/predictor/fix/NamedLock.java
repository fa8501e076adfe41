package dev.augur.predictor.fix;

import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Fix;
import dev.augur.trace.text.Quoting;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The units take turns under {@code GET_LOCK}: the last resort. The lock is named after the key
 * that they look for, or after the table if they share none.
 */
final class NamedLock implements Remedy {
  /** MySQL refuses a longer name. */
  private static final int LONGEST_NAME = 64;

  private static final String TURNS =
      " take turns, from before their first read until after their commit.";

  @Override
  public List<Proposal> propose(Defect defect) {
    TableAccess access =
        Stream.concat(
                defect.reads().stream().map(StaleRead::access),
                defect.involved().stream()
                    .flatMap(move -> move.step().command().accesses().stream()))
            .findFirst()
            .orElse(null);
    if (access == null) {
      return List.of();
    }
    Step example =
        defect.reads().isEmpty() ? defect.involved().get(0).step() : defect.reads().get(0).query();
    List<Column> fixed = RowKeys.fixedBy(access);
    Index unique = access.equalities().intendedKey();
    List<Column> key =
        unique == null
            ? fixed
            : fixed.stream()
                .filter(column -> unique.columns().contains(column.position()))
                .toList();
    List<Column> first = key.subList(0, Math.min(1, key.size()));
    return Stream.of(key, first, List.<Column>of())
        .distinct()
        .map(columns -> on(access.table(), columns, example))
        .toList();
  }

  private static Proposal on(Table table, List<Column> columns, Step example) {
    String shown = name(table, RowKeys.valuesOf(example, table, columns));
    return Proposal.ofStatements(
        Fix.Kind.NAMED_LOCK,
        (columns.isEmpty()
                ? "Let all units that use " + table.name().name()
                : "Let units with the same "
                    + columns.stream().map(Column::name).collect(Collectors.joining(" and ")))
            + TURNS,
        List.of(new Fix.Edit(null, take(shown) + "; ...; " + release(shown))),
        drafts -> {
          // A unit that never meets that key takes a lock of another name, or none that matters.
          boolean meetsKey =
              drafts.stream()
                  .anyMatch(
                      draft ->
                          name(table, RowKeys.valuesOf(draft.origin(), table, columns))
                              .equals(shown));
          String name = meetsKey ? shown : name(table, RowKeys.firstIn(drafts, table, columns));
          return Drafts.between(List.of(take(name)), drafts, release(name));
        });
  }

  private static String name(Table table, @Nullable List<Value> key) {
    String name =
        Stream.concat(
                Stream.of(table.name().name()),
                Stream.ofNullable(key).flatMap(List::stream).map(Value::text))
            .collect(Collectors.joining(":"));
    return name.length() > LONGEST_NAME
        ? "SHA2(" + Quoting.string(name) + ", 256)"
        : Quoting.string(name);
  }

  private static String take(String name) {
    return "SELECT GET_LOCK(" + name + ", 10)";
  }

  private static String release(String name) {
    return "SELECT RELEASE_LOCK(" + name + ")";
  }
}
