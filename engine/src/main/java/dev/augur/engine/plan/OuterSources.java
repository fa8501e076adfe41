package dev.augur.engine.plan;

import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.Relation;
import java.util.BitSet;
import java.util.List;

/** Which sources an expression or a query reads without defining them. */
public final class OuterSources {
  private final BitSet read = new BitSet();
  private final BitSet defined = new BitSet();

  private OuterSources() {}

  static BitSet of(Expression expression) {
    return of(List.of(expression));
  }

  public static BitSet of(List<Expression> expressions) {
    OuterSources references = new OuterSources();
    expressions.forEach(references::add);
    return references.free();
  }

  public static BitSet of(Query query) {
    OuterSources references = new OuterSources();
    references.define(query);
    query.expressions().forEach(references::add);
    return references.free();
  }

  public static BitSet ids(List<Relation.Source> sources) {
    BitSet ids = new BitSet();
    sources.forEach(source -> ids.set(source.id()));
    return ids;
  }

  private BitSet free() {
    read.andNot(defined);
    return read;
  }

  private void add(Expression expression) {
    expression.walk(
        part -> {
          if (part instanceof Expression.ColumnRef column) {
            read.set(column.access().id());
          } else if (part instanceof Expression.DerivedRef column) {
            read.set(column.source());
          } else if (part instanceof Expression.AggregateCall aggregate) {
            read.set(aggregate.slot());
          } else if (part instanceof Expression.Nested nested) {
            define(nested.query());
          }
        });
  }

  private void define(Query query) {
    if (query instanceof Query.Block block) {
      block.aggregates().forEach(aggregate -> defined.set(aggregate.slot()));
      for (Relation.Source source : block.sources()) {
        defined.set(source.id());
        if (source instanceof Relation.Derived derived) {
          define(derived.query());
        } else if (source instanceof Relation.WorkingTable working) {
          read.set(working.recursion());
        }
      }
    } else if (query instanceof Query.Recursive recursive) {
      defined.set(recursive.id());
      define(recursive.anchor());
      define(recursive.step());
    } else {
      ((Query.SetOperation) query).operands().forEach(this::define);
    }
  }
}
