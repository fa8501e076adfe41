package dev.augur.proxy.decode;

import dev.augur.proxy.wire.Payload;
import dev.augur.proxy.wire.Undecodable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Begins the exchange that each command calls for, and keeps the session's prepared statements. */
final class Commands {
  private static final int QUIT = 0x01;
  private static final int INIT_DB = 0x02;
  private static final int QUERY = 0x03;
  private static final int FIELD_LIST = 0x04;
  private static final int PROCESS_INFO = 0x0a;
  private static final int PING = 0x0e;
  private static final int CHANGE_USER = 0x11;
  private static final int BINLOG_DUMP = 0x12;
  private static final int PREPARE = 0x16;
  private static final int EXECUTE = 0x17;
  private static final int SEND_LONG_DATA = 0x18;
  private static final int CLOSE_STATEMENT = 0x19;
  private static final int RESET_STATEMENT = 0x1a;
  private static final int FETCH = 0x1c;
  private static final int BINLOG_DUMP_GTID = 0x1e;
  private static final int RESET_CONNECTION = 0x1f;
  private static final int CLONE = 0x20;
  private static final int BULK_EXECUTE = 0xfa;

  /** MariaDB lets a client name the statement that it has just asked to prepare. */
  static final int LAST_PREPARED = -1;

  private static final Exchange ONE_PACKET = payload -> true;

  private final DecodedSession session;
  private final Map<Integer, Prepared> statements = new HashMap<>();
  private int lastPrepared = LAST_PREPARED;

  private boolean quit;

  Commands(DecodedSession session) {
    this.session = session;
  }

  boolean hasQuit() {
    return quit;
  }

  /** Returns null for a command that the server does not answer. */
  @Nullable Exchange begin(long sent, Payload payload) {
    int command = payload.remaining() == 0 ? 0 : payload.int1();
    return switch (command) {
      case QUERY -> new TextQuery(session, sent, payload);
      case PREPARE -> {
        lastPrepared = LAST_PREPARED;
        yield new Preparation(session, session.sql(payload), this::register);
      }
      case EXECUTE, BULK_EXECUTE, FETCH, RESET_STATEMENT -> onStatement(command, sent, payload);
      case SEND_LONG_DATA, CLOSE_STATEMENT -> {
        unanswered(command, payload);
        yield null;
      }
      case QUIT -> {
        quit = true;
        yield null;
      }
      case PING -> onSuccess(status -> session.pinged());
      case INIT_DB -> {
        String name = session.state().characterSet().text(payload);
        yield onSuccess(status -> session.state().use(name));
      }
      case RESET_CONNECTION ->
          onSuccess(
              status -> {
                release();
                session.reset(status);
              });
      case CHANGE_USER -> Login.changeUser(session, payload, this::release);
      case FIELD_LIST -> answer -> answer.peek() == Packets.ERROR || Packets.endsRows(answer);
      case PROCESS_INFO ->
          new Results(session, null) {
            @Override
            void ended(List<Answer> all) {}
          };
      case BINLOG_DUMP, BINLOG_DUMP_GTID, CLONE ->
          throw new Undecodable("replication traffic is not recorded");
      default -> ONE_PACKET;
    };
  }

  void release() {
    statements.values().forEach(Prepared::reset);
    statements.clear();
  }

  private void register(int number, Prepared prepared) {
    Prepared replaced = statements.put(number, prepared);
    if (replaced != null) {
      replaced.reset();
    }
    lastPrepared = number;
  }

  private int statementNumber(Payload payload) {
    int number = payload.int4();
    return number == LAST_PREPARED ? lastPrepared : number;
  }

  private Exchange onStatement(int command, long sent, Payload payload) {
    Prepared prepared = statements.get(statementNumber(payload));
    if (prepared == null) {
      return Commands::refusal;
    }
    return switch (command) {
      case EXECUTE -> new PreparedExecution(session, sent, prepared, payload);
      case BULK_EXECUTE -> new BulkExecution(session, sent, prepared, payload);
      case FETCH -> Objects.<Exchange>requireNonNullElse(prepared.cursor(), Commands::refusal);
      default -> onSuccess(status -> prepared.reset());
    };
  }

  private void unanswered(int command, Payload payload) {
    int number = statementNumber(payload);
    Prepared prepared = statements.get(number);
    if (prepared != null && command == SEND_LONG_DATA) {
      prepared.parameters().addLongData(payload);
    } else if (prepared != null) {
      prepared.reset();
      statements.remove(number);
    }
  }

  private static boolean refusal(Payload answer) {
    if (answer.peek() != Packets.ERROR) {
      throw new Undecodable("the server knows a statement or cursor that the recorder does not");
    }
    return true;
  }

  private static Exchange onSuccess(Consumer<Integer> withStatus) {
    return answer -> {
      if (answer.peek() == Packets.OK) {
        withStatus.accept(Packets.ok(answer).status());
      }
      return true;
    };
  }
}
