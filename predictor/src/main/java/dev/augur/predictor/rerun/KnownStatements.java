package dev.augur.predictor.rerun;

import dev.augur.engine.bind.Binder;
import dev.augur.engine.bind.Bound;
import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import dev.augur.engine.store.ServerValues;
import dev.augur.engine.value.Dialect;
import dev.augur.trace.Event;
import dev.augur.trace.Trace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What is known about each statement of a trace whichever order is being tried. */
final class KnownStatements {
  private static final int CHECKPOINT_SPACING = 64;

  private final Trace trace;
  private final ProgramCalls programs;
  private final Runnable checkpoint;
  private final Timeline timeline;
  private final Map<Dialect, Binder> binders = new HashMap<>();
  private final Footprints footprints = new Footprints();
  private final Responses responses = new Responses();
  private final @Nullable Step[] latest;
  private final int[] eventsByNumber;

  /** The checkpoint is run every so many statements. */
  KnownStatements(Trace trace, ProgramCalls programs, Runnable checkpoint) {
    this.trace = trace;
    this.programs = programs;
    this.checkpoint = checkpoint;
    timeline = new Timeline(trace.events());
    latest = new Step[timeline.size()];
    eventsByNumber = new int[timeline.size() + 1];
  }

  Timeline timeline() {
    return timeline;
  }

  Footprints footprints() {
    return footprints;
  }

  ProgramCalls programs() {
    return programs;
  }

  Responses responses() {
    return responses;
  }

  /** The event's latest run, or null if it has had none or is no statement. */
  @Nullable Step step(int event) {
    return latest[event];
  }

  void ran(int event, Step step) {
    if (step.number() % CHECKPOINT_SPACING == 0) {
      checkpoint.run();
    }
    latest[event] = step;
    eventsByNumber[step.number()] = event;
  }

  /** The event whose step has this number in the order being tried. */
  int eventOf(int number) {
    return eventsByNumber[number];
  }

  Bound bind(Event.Statement statement, Dialect dialect, Catalog catalog) {
    return binders.computeIfAbsent(dialect, Binder::new).bind(statement, catalog);
  }

  Bound bind(String sql, @Nullable String database, Dialect dialect, Catalog catalog) {
    return binders.computeIfAbsent(dialect, Binder::new).bind(sql, database, catalog);
  }

  /** The server's clock when the statement was sent. */
  long clockAt(Event.Statement statement) {
    return statement.sent() + trace.server().clockOffset();
  }

  /** The same on every run of the statement, so that what has been learned is kept. */
  ServerValues serverValues(int event, Event.Statement statement, Command command) {
    Step earlier = latest[event];
    return earlier != null
        ? earlier.call().serverValues()
        : ServerValues.recorded(
            clockAt(statement), RecordedKeys.first(command, statement.response()));
  }

  /** The tables that the event's transaction has written, as far as it has been run. */
  Set<TableName> writtenByTransaction(int event) {
    Set<TableName> written = new TreeSet<>();
    for (int at = timeline.previous(event); at != Timeline.NONE; at = timeline.previous(at)) {
      Step step = latest[at];
      if (step != null && !step.leavesOpen()) {
        break;
      }
      written.addAll(step == null ? List.of() : step.footprint().writes());
    }
    return written;
  }
}
