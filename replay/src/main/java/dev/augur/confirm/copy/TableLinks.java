package dev.augur.confirm.copy;

import static java.util.stream.Collectors.toSet;

import dev.augur.trace.Database;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Which tables a statement may reach, also through foreign keys, views, routines and triggers. */
public final class TableLinks {
  private static final Pattern ACTION = Pattern.compile("ON (DELETE|UPDATE) (CASCADE|SET)");

  private final Map<String, Set<CopiedTable>> byName = new HashMap<>();

  /** The names that a statement may read or write besides each name that it holds. */
  private final Map<String, Set<String>> alsoRead = new HashMap<>();

  private final Map<String, Set<String>> alsoWritten = new HashMap<>();
  private final Set<String> functions = new HashSet<>();

  TableLinks(List<CopiedTable> tables, List<Database> databases) {
    tables.forEach(
        table ->
            byName.computeIfAbsent(Gist.lower(table.name()), name -> new HashSet<>()).add(table));
    for (Database database : databases) {
      database.tables().forEach(this::addForeignKeys);
      database.objects().forEach(this::addProgram);
    }
  }

  private void addForeignKeys(Database.Table table) {
    String child = Gist.lower(table.name());
    for (String line : table.definition().split("\n")) {
      int at = line.indexOf(" REFERENCES ");
      if (at >= 0) {
        for (String parent :
            Gist.of(line.substring(at, Math.max(at, line.indexOf('(', at)))).names()) {
          link(alsoRead, child, Set.of(parent));
          link(alsoRead, parent, Set.of(child));
          link(alsoWritten, parent, ACTION.matcher(line).find() ? Set.of(child) : Set.of());
        }
      }
    }
  }

  private void addProgram(Database.StoredObject object) {
    Set<String> names = Gist.of(object.definition()).names();
    String own = Gist.lower(object.name());
    // A trigger's text names its table, among others.
    for (String name : object.kind() == Database.StoredObject.Kind.TRIGGER ? names : Set.of(own)) {
      link(alsoWritten, name, names);
    }
    if (object.kind() == Database.StoredObject.Kind.FUNCTION) {
      functions.add(own);
    }
  }

  private static void link(Map<String, Set<String>> links, String from, Set<String> to) {
    links.computeIfAbsent(from, name -> new HashSet<>()).addAll(to);
  }

  /** The tables that it names itself. */
  public Set<CopiedTable> named(Set<String> names) {
    Set<CopiedTable> tables = new TreeSet<>();
    names.forEach(name -> tables.addAll(byName.getOrDefault(name, Set.of())));
    return tables;
  }

  public Set<CopiedTable> written(Gist gist) {
    if (gist.targets().contains("execute")) {
      return named(byName.keySet());
    }
    Set<String> roots = new HashSet<>(gist.targets());
    gist.names().stream().filter(functions::contains).forEach(roots::add);
    return named(closure(roots));
  }

  /** The tables that it reads or writes. */
  public Set<CopiedTable> reached(Gist gist) {
    Set<String> names = new HashSet<>(gist.names());
    names.addAll(
        closure(gist.names().stream().filter(name -> !byName.containsKey(name)).collect(toSet())));
    gist.targets().forEach(name -> names.addAll(alsoRead.getOrDefault(name, Set.of())));
    Set<CopiedTable> tables = named(names);
    tables.addAll(written(gist));
    return tables;
  }

  private Set<String> closure(Set<String> roots) {
    Set<String> all = new HashSet<>(roots);
    Deque<String> open = new ArrayDeque<>(roots);
    while (!open.isEmpty()) {
      alsoWritten.getOrDefault(open.pop(), Set.of()).stream().filter(all::add).forEach(open::push);
    }
    return all;
  }
}
