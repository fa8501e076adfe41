package dev.augur.predictor.unit;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.TableName;
import dev.augur.predictor.rerun.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Numbers the scopes within which units may race. A test is one. Outside tests, a scope ends when a
 * unit uses a table that DDL has created, emptied or changed since the scope began: no one state
 * suits the units on both sides. Databases that no unit joins have scopes of their own.
 */
final class Scopes {
  private record Key(int epoch, int test) {}

  private final List<Step> definitions = new ArrayList<>();
  private final Map<String, String> joinedTo = new HashMap<>();
  private final Map<String, Integer> epochs = new HashMap<>();
  private final Map<String, Set<TableName>> changed = new HashMap<>();
  private final Map<Key, Integer> numbers = new HashMap<>();
  private int nextDefinition;
  private int epochCount;

  Scopes(List<Transaction> transactions) {
    for (Transaction transaction : transactions) {
      if (transaction.changesSchema()) {
        definitions.add(transaction.first());
      }
    }
  }

  /** Must be told of every group before any is asked about. */
  void join(Group group) {
    String first = null;
    for (Transaction transaction : group.transactions()) {
      for (TableName table : transaction.tables()) {
        first = first == null ? table.database() : first;
        if (!first.equals(table.database()) && !root(first).equals(root(table.database()))) {
          joinedTo.put(root(table.database()), root(first));
        }
      }
    }
  }

  /** Groups are asked about in order of start. */
  int of(Group group, Transaction first) {
    Step start = first.firstOnTables();
    for (; nextDefinition < definitions.size(); nextDefinition++) {
      Step definition = definitions.get(nextDefinition);
      if (definition.number() > start.number()) {
        break;
      }
      for (TableName table : definition.outcome().redefined()) {
        changed.computeIfAbsent(root(table.database()), unused -> new HashSet<>()).add(table);
      }
    }
    String database = root(start.footprint().reads().get(0).database());
    Set<TableName> since = changed.get(database);
    if (!epochs.containsKey(database) || (since != null && uses(group, since))) {
      epochs.put(database, ++epochCount);
      changed.remove(database);
    }
    Key key = new Key(requireNonNull(epochs.get(database)), first.test);
    return numbers.computeIfAbsent(key, unused -> numbers.size());
  }

  private static boolean uses(Group group, Set<TableName> tables) {
    return group.transactions().stream()
        .anyMatch(part -> !Collections.disjoint(tables, part.tables()));
  }

  private String root(String database) {
    String parent = joinedTo.get(database);
    return parent == null ? database : root(parent);
  }
}
