package dev.augur.predictor.fix;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.store.Read;
import dev.augur.engine.value.Value;
import dev.augur.predictor.result.Fix;
import dev.augur.predictor.window.Move;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Transactions that wait for each other's rows take those locks first, and in one order. */
final class LockOrder implements Remedy {

  @Override
  public List<Proposal> propose(Defect defect) {
    Map<Table, Set<Value>> wanted = new TreeMap<>(Comparator.comparing(Table::name));
    for (Move waiting : defect.involved()) {
      for (Read read : waiting.step().outcome().reads()) {
        Column key = read.access().table().keyColumn();
        if (key != null) {
          wanted
              .computeIfAbsent(read.access().table(), table -> new HashSet<>())
              .add(read.row().values()[key.position()]);
        }
      }
    }
    if (wanted.isEmpty()
        || wanted.values().stream().anyMatch(keys -> keys.size() > RowKeys.MOST_LOCKED)) {
      return List.of();
    }
    List<String> locks = new ArrayList<>();
    wanted.forEach(
        (table, keys) ->
            locks.add(RowKeys.locking(table, requireNonNull(table.keyColumn()), keys)));
    List<Move> waiting =
        defect.involved().stream().filter(move -> move.step().leavesOpen()).toList();
    return List.of(
        Proposal.ofStatements(
            Fix.Kind.LOCK_ORDER,
            "Lock the rows first, and in the same order in every transaction.",
            waiting.stream()
                .map(move -> Drafts.leadingEdit(defect.unitOf(move), move.step(), locks))
                .distinct()
                .toList(),
            drafts -> {
              int place =
                  Drafts.find(
                      drafts,
                      step ->
                          waiting.stream().anyMatch(move -> Drafts.isSameCode(step, move.step())));
              return place < 0 ? drafts : Drafts.leading(drafts, place, locks);
            }));
  }
}
