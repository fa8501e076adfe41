package dev.augur.engine.store;

import dev.augur.engine.evaluate.Environment;
import dev.augur.engine.evaluate.Evaluator;
import dev.augur.engine.evaluate.RowVisitor;
import dev.augur.engine.evaluate.Scan;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.LockMode;
import dev.augur.engine.sql.SessionFunction;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.rows.TableRows;
import dev.augur.engine.value.DateTime;
import dev.augur.engine.value.SqlError;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.pcollections.TreePMap;

/** Runs one statement through the evaluator, and answers what the evaluator asks. */
final class SessionEnvironment implements Environment {
  private static final String LAST_DRAWN = "last value of ";

  private final RunningStatement statement;
  private final Evaluator evaluator;
  private final SessionMemory before;
  private SessionSettings settings;
  private TreePMap<String, Integer> namedLocks;
  private long foundRows;
  private int draws;

  /** The argument of {@code LAST_INSERT_ID(x)}, which the response reports as its key. */
  private long announcedKey;

  /** What a query has scanned. Null once it depends on more than that, or has any effect. */
  private @Nullable List<RememberedAnswers.Scanned> scanned;

  /** Roughly how many rows its plain scans have looked at, besides those that they matched. */
  private long work;

  private @Nullable List<Read> recalledReads;

  SessionEnvironment(RunningStatement statement, SessionMemory before) {
    this.statement = statement;
    this.before = before;
    settings = before.settings();
    namedLocks = before.namedLocks();
    foundRows = before.foundRows();
    evaluator = new Evaluator(this, statement.call.literals());
  }

  Evaluator evaluator() {
    return evaluator;
  }

  Result run(Command.Data command) {
    RunningStatement.Mark start = statement.mark();
    try {
      statement.open(command);
      return dispatch(command);
    } catch (SqlError error) {
      statement.undo(start);
      return new Result.Failed(error.code(), error.getMessage());
    }
  }

  private Result dispatch(Command.Data command) {
    if (command instanceof Command.Select select) {
      // While the recording is rerun, values are still being learned and nothing is repeated.
      return statement.call.preferred() == null && statement.store.committed().keysAreSealed()
          ? recall(select)
          : select(select);
    }
    if (command instanceof Command.Insert insert) {
      Inserts inserts = new Inserts(statement, evaluator, insert);
      Result result = inserts.run();
      if (inserts.firstGeneratedKey() != 0) {
        settings = settings.withLastInsertId(inserts.firstGeneratedKey());
        return result;
      }
      return announce(result);
    }
    return command instanceof Command.Update update
        ? announce(Updates.update(statement, evaluator, update))
        : Updates.delete(statement, evaluator, (Command.Delete) command);
  }

  private Result select(Command.Select select) {
    List<Value[]> rows = evaluator.select(select, statement.call.preferred());
    foundRows = evaluator.foundRows();
    return select.returnsRows()
        ? new Result.Rows(select.outputs(), List.copyOf(rows))
        : Result.Count.of(rows.size());
  }

  private Result recall(Command.Select select) {
    RememberedAnswers answers = statement.call.serverValues().answers();
    RememberedAnswers.Answer answer = answers.find(statement);
    if (answer != null) {
      foundRows = answer.foundRows();
      recalledReads = answer.reads();
      return answer.result();
    }
    scanned = new ArrayList<>();
    Result result = answers.share(select(select));
    if (scanned != null) {
      answers.add(
          new RememberedAnswers.Answer(
              statement.call,
              statement.settings,
              scanned,
              result,
              statement.reads(),
              foundRows,
              work + statement.reads().size()));
    }
    return result;
  }

  /** The rows that the statement matched. */
  List<Read> reads() {
    return recalledReads == null ? statement.reads() : recalledReads;
  }

  private void noteScan(Table table, TableRows rows) {
    if (scanned != null) {
      for (RememberedAnswers.Scanned earlier : scanned) {
        if (earlier.table() == table) {
          return;
        }
      }
      scanned.add(new RememberedAnswers.Scanned(table, rows));
    }
  }

  private Result announce(Result result) {
    return announcedKey != 0 && result instanceof Result.Count count
        ? new Result.Count(count.affected(), announcedKey)
        : result;
  }

  /** What the session remembers after the statement. */
  SessionMemory memory(Result result) {
    long rowCount = result instanceof Result.Count count ? count.affected() : -1;
    return new SessionMemory(settings, namedLocks, rowCount, foundRows);
  }

  @Override
  public void scan(Scan scan, RowVisitor visitor) {
    TableAccess access = scan.access();
    StoredTable table = statement.stored(access.table());
    table.requireRows();
    RowVisitor noting =
        row -> {
          statement.read(access, row);
          return visitor.visit(row);
        };
    LockMode mode =
        table.layout().isTransactional()
            ? access.lockMode().at(statement.call.level(), statement.transaction.autocommit)
            : LockMode.NONE;
    if (mode == LockMode.NONE) {
      TableRows rows = statement.visibleRows(table);
      noteScan(access.table(), rows);
      work += scan.index() != null && scan.ranges().get(0).isEquality() ? 1 : rows.size();
      PlainScan.run(rows, scan, noting);
    } else {
      scanned = null;
      new LockingScan(statement, table, scan, mode == LockMode.EXCLUSIVE, noting).run();
    }
  }

  @Override
  public Value now() {
    scanned = null;
    return DateTime.ofEpochMicros(statement.call.serverValues().now(), 6);
  }

  @Override
  public long seed() {
    scanned = null;
    return statement.call.serverValues().seed() * 1_000_003 + statement.call.number();
  }

  @Override
  public Value serverMade(String name, SqlType type, Value guess) {
    scanned = null;
    return statement.call.serverValues().made(name, guess);
  }

  @Override
  public Value call(SessionFunction function, Value[] arguments) {
    scanned = null;
    return switch (function) {
      case LAST_INSERT_ID ->
          arguments.length == 0 ? Value.of(settings.lastInsertId()) : announce(arguments[0]);
      case ROW_COUNT -> Value.of(before.rowCount());
      case FOUND_ROWS -> Value.of(before.foundRows());
      case GET_LOCK -> arguments[0].isNull() ? Value.NULL : getLock(lockName(arguments[0]));
      case RELEASE_LOCK -> releaseLock(lockName(arguments[0]));
      case RELEASE_ALL_LOCKS -> {
        int held = namedLocks.values().stream().mapToInt(Integer::intValue).sum();
        namedLocks = TreePMap.empty();
        yield Value.of(held);
      }
      case LASTVAL -> settings.variable(LAST_DRAWN + arguments[0].text());
      case IS_USED_LOCK -> holderOf(lockName(arguments[0]));
      case IS_FREE_LOCK -> {
        String name = lockName(arguments[0]);
        yield Value.of(!namedLocks.containsKey(name) && otherHolder(name) == null);
      }
    };
  }

  @Override
  public Value draw(TableName name) {
    scanned = null;
    Sequence sequence = statement.store.committed().sequence(name);
    KeySource source = statement.sharedKeys(sequence.draws(), 1);
    long ordinal = source.peek();
    source.used(ordinal);
    Value drawn = serverMade("NEXTVAL#" + draws++, SqlType.BIGINT, sequence.guess(ordinal));
    settings = settings.with(LAST_DRAWN + name, drawn);
    return drawn;
  }

  /** A guess at the id of the connection that holds the lock, in step with CONNECTION_ID(). */
  private Value holderOf(String name) {
    if (namedLocks.containsKey(name)) {
      return serverMade("CONNECTION_ID", SqlType.UNSIGNED, Value.TRUE);
    }
    return otherHolder(name) == null
        ? Value.NULL
        : serverMade("holder of " + name, SqlType.UNSIGNED, Value.of(2));
  }

  private Value announce(Value key) {
    announcedKey = key.toLong();
    settings = settings.withLastInsertId(announcedKey);
    return key.isNull() ? key : Value.of(announcedKey);
  }

  private String lockName(Value name) {
    return statement.isMariaDb() ? name.text() : name.text().toLowerCase(Locale.ROOT);
  }

  private Value getLock(String name) {
    Session holder = otherHolder(name);
    if (holder != null && statement.waits) {
      throw new LockWait(holder.number());
    }
    if (holder == null) {
      namedLocks = namedLocks.plus(name, namedLocks.getOrDefault(name, 0) + 1);
    }
    return Value.of(holder == null);
  }

  private Value releaseLock(String name) {
    Integer held = namedLocks.get(name);
    if (held == null) {
      return otherHolder(name) == null ? Value.NULL : Value.FALSE;
    }
    namedLocks = held == 1 ? namedLocks.minus(name) : namedLocks.plus(name, held - 1);
    return Value.TRUE;
  }

  private @Nullable Session otherHolder(String name) {
    for (Session other : statement.store.active()) {
      if (other != statement.session && other.namedLocks().contains(name)) {
        return other;
      }
    }
    return null;
  }

  @Override
  public Value variable(String name) {
    scanned = null;
    return settings.variables().getOrDefault("@" + name, Value.NULL);
  }

  @Override
  public void setVariable(String name, Value value) {
    scanned = null;
    settings = settings.with("@" + name, value);
  }
}
