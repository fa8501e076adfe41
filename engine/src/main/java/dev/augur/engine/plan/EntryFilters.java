package dev.augur.engine.plan;

import dev.augur.engine.schema.Index;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Relation;
import dev.augur.engine.sql.TableAccess;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The server's index condition pushdown: what it can test before it looks up an entry's row. */
final class EntryFilters {
  private final TableAccess access;
  private final Index index;

  private EntryFilters(TableAccess access, Index index) {
    this.access = access;
    this.index = index;
  }

  static List<Expression> of(
      Relation.Source source, @Nullable Index index, List<Expression> filters) {
    return source instanceof TableAccess access
            && index != null
            && !index.equals(access.table().clusteredIndex())
        ? new EntryFilters(access, index).weakened(filters)
        : List.of();
  }

  /** Each condition without what needs the row, and none of which nothing is left. */
  private List<Expression> weakened(List<Expression> conditions) {
    List<Expression> kept = new ArrayList<>();
    for (Expression condition : conditions) {
      if (!condition.contains(this::needsRow)) {
        kept.add(condition);
      } else if (condition instanceof Expression.And || condition instanceof Expression.Or) {
        List<Expression> parts = weakened(condition.children());
        if (condition instanceof Expression.And && !parts.isEmpty()) {
          kept.add(new Expression.And(parts));
        } else if (parts.size() == condition.children().size()) {
          kept.add(new Expression.Or(parts));
        }
      }
    }
    return List.copyOf(kept);
  }

  private boolean needsRow(Expression part) {
    return part instanceof Expression.ColumnRef column
        && column.access() == access
        && !access.table().entryHolds(index, column.column().position());
  }
}
