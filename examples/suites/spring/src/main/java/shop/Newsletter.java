package shop;

import static org.jooq.impl.DSL.field;
import static org.jooq.impl.DSL.table;

import java.util.concurrent.CompletableFuture;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Table;
import org.springframework.stereotype.Service;

/** With jOOQ, and partly on another thread. */
@Service
class Newsletter {
  private static final Table<?> SUBSCRIBER = table("subscriber");
  private static final Field<String> EMAIL = field("email", String.class);

  private final DSLContext database;

  Newsletter(DSLContext database) {
    this.database = database;
  }

  /** The race: two calls both find that the address is new. */
  void subscribe(String email) {
    if (CompletableFuture.supplyAsync(() -> isNew(email)).join()) {
      database.insertInto(SUBSCRIBER).set(EMAIL, email).execute();
    }
  }

  private boolean isNew(String email) {
    return database.fetchCount(SUBSCRIBER, EMAIL.eq(email)) == 0;
  }
}
