package dev.augur.engine.bind;

import dev.augur.engine.bind.syntax.FromSyntax;
import dev.augur.engine.bind.syntax.Term;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.schema.View;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Operator;
import dev.augur.engine.sql.Output;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.Relation;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.NotModelled;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds the tables and joins of a {@code FROM} clause. */
final class FromBinder {
  private final Scope outer;
  private final Binding binding;
  private final boolean straight;
  private final List<From.Entry> earlier = new ArrayList<>();

  /** {@code outer} is the scope around the query, which cannot see its tables. */
  FromBinder(Scope outer, boolean straight) {
    this.outer = outer;
    this.binding = outer.binding();
    this.straight = straight;
  }

  From bind(FromSyntax syntax) {
    return bind(syntax, false);
  }

  /** {@code optional} says that an outer join may find no row of it. */
  private From bind(FromSyntax syntax, boolean optional) {
    if (syntax instanceof FromSyntax.Joined joined) {
      return binding.budget().operation(() -> join(joined, optional));
    }
    From from =
        syntax instanceof FromSyntax.Named named
            ? named(named, optional)
            : derived((FromSyntax.Derived) syntax, optional);
    earlier.addAll(from.entries());
    return from;
  }

  private From named(FromSyntax.Named named, boolean optional) {
    Term.Name name = named.name();
    CommonTable common = name.parts().size() == 1 ? outer.commonTable(name.last()) : null;
    if (common instanceof CommonTable.Working working) {
      Relation.WorkingTable table = new Relation.WorkingTable(binding.newId(), working.recursion());
      working.mentions().add(table);
      List<Field> fields =
          Field.renamed(Field.of(table.id(), working.outputs()), working.columns());
      return From.of(table, new From.Entry(named.alias(), null, fields, List.of()));
    }
    if (common instanceof CommonTable.Definition definition) {
      Query query = QueryBinder.commonTable(definition);
      return query(query, named.alias(), definition.syntax().columns(), optional, null);
    }
    TableName tableName = outer.tableName(name);
    Object definition = binding.require(tableName);
    if (definition instanceof View view) {
      SourceText origin =
          SourceText.ofDefinition(view.selectSql(), view.defaultDatabase(), outer.dialect());
      Query query = QueryBinder.bind(origin.parser().query(), Scope.root(binding, origin));
      return query(query, named.alias(), view.columns(), optional, view);
    }
    TableAccess access = access((Table) definition, named);
    return From.of(
        access,
        new From.Entry(
            named.alias(),
            tableName.database(),
            Field.of(access, outer.dialect()),
            List.of(access)));
  }

  private TableAccess access(Table table, FromSyntax.Named named) {
    List<Index> allowed = new ArrayList<>(table.indexes());
    List<FromSyntax.IndexHint> chosen = named.hints().stream().filter(h -> !h.ignore()).toList();
    if (!chosen.isEmpty()) {
      allowed.removeIf(index -> chosen.stream().noneMatch(hint -> names(hint, index)));
    }
    allowed.removeIf(
        index -> named.hints().stream().anyMatch(hint -> hint.ignore() && names(hint, index)));
    // Where two indexes serve equally well the first is taken, and the server takes this one.
    allowed.sort(Comparator.comparing(index -> !index.equals(table.clusteredIndex())));
    boolean forced = chosen.stream().anyMatch(FromSyntax.IndexHint::force);
    return binding.access(table, named.alias(), List.copyOf(allowed), forced);
  }

  private static boolean names(FromSyntax.IndexHint hint, Index index) {
    return hint.indexes().stream().anyMatch(index.name()::equalsIgnoreCase);
  }

  private From derived(FromSyntax.Derived derived, boolean optional) {
    Scope scope =
        derived.lateral()
            ? outer.with(earlier, earlier.stream().flatMap(e -> e.fields().stream()).toList())
            : outer;
    Query query = QueryBinder.bind(derived.query(), scope);
    return query(query, derived.alias(), derived.columns(), optional || derived.lateral(), null);
  }

  /** A locking clause reaches into a view that the server merges, but not into a derived table. */
  private From query(
      Query query, String alias, List<String> columns, boolean optional, @Nullable View view) {
    Query.Block simple = query instanceof Query.Block block && isSimple(block) ? block : null;
    List<TableAccess> reached =
        view == null || simple == null
            ? List.of()
            : simple.sources().stream()
                .filter(TableAccess.class::isInstance)
                .map(TableAccess.class::cast)
                .toList();
    Function<List<Field>, From.Entry> entry =
        fields ->
            new From.Entry(
                alias,
                view == null ? null : view.name().database(),
                Field.renamed(fields, columns),
                reached);
    if (simple == null || simple.from() == null || (optional && !hasOnlyOwnColumns(simple))) {
      Relation.Derived derived = new Relation.Derived(binding.newId(), query);
      return From.of(derived, entry.apply(Field.of(derived.id(), query.outputs())));
    }
    From.Entry merged =
        entry.apply(
            simple.outputs().stream()
                .map(output -> new Field(output.name(), output.expression(), false))
                .toList());
    // MariaDB ignores the order of a derived table that has no limit.
    boolean keepsOrder = view != null || !outer.dialect().isMariaDb();
    return new From(
        new Relation.Filter(simple.from(), simple.where()),
        List.of(merged),
        merged.fields(),
        keepsOrder ? simple.orderBy() : List.of());
  }

  /** Whether its outputs can be computed where they are used, any number of times. */
  private static boolean isSimple(Query.Block block) {
    return block.isPlain()
        && block.limit() == null
        && block.outputs().stream()
            .map(Output::expression)
            .noneMatch(
                output ->
                    output.isRandom()
                        || output.hasSideEffects()
                        || output.contains(Expression.Nested.class::isInstance));
  }

  /** Only a column turns NULL by itself when an outer join finds no row. */
  private static boolean hasOnlyOwnColumns(Query.Block block) {
    return block.outputs().stream()
        .allMatch(
            output ->
                output.expression() instanceof Expression.ColumnRef column
                    && block.sources().contains(column.access()));
  }

  private From join(FromSyntax.Joined joined, boolean optional) {
    boolean swapped = joined.kind() == FromSyntax.Kind.RIGHT;
    boolean isOuter = swapped || joined.kind() == FromSyntax.Kind.LEFT;
    From written = bind(joined.left(), optional || swapped);
    From writtenSecond = bind(joined.right(), optional || (isOuter && !swapped));
    From left = swapped ? writtenSecond : written;
    From right = swapped ? written : writtenSecond;
    List<From.Entry> entries = concat(written.entries(), writtenSecond.entries());
    List<Field> fields = concat(written.fields(), writtenSecond.fields());
    List<Expression> conditions = new ArrayList<>();
    if (joined.natural() || !joined.using().isEmpty()) {
      fields = joinOnCommonColumns(joined, left.fields(), right.fields(), conditions);
    }
    conditions.addAll(new ExpressionBinder(outer.with(entries, fields)).conjuncts(joined.on()));
    boolean fixed = straight || joined.kind() == FromSyntax.Kind.STRAIGHT;
    return new From(
        new Relation.Join(left.relation(), right.relation(), isOuter, fixed, conditions),
        entries,
        fields,
        List.of());
  }

  /** Adds the equalities, and returns the common columns once, followed by the others. */
  private List<Field> joinOnCommonColumns(
      FromSyntax.Joined joined, List<Field> left, List<Field> right, List<Expression> conditions) {
    List<Field> common = new ArrayList<>();
    List<Field> others = concat(left, right);
    for (Field field : left) {
      boolean wanted =
          joined.natural()
              ? !field.invisible()
              : joined.using().stream().anyMatch(field.name()::equalsIgnoreCase);
      Field partner = wanted ? Field.find(right, field.name()) : null;
      if (partner != null) {
        common.add(field);
        others.removeIf(other -> other == field || other == partner);
        conditions.add(
            Expression.Comparison.of(
                Operator.EQUAL, field.expression(), partner.expression(), outer.dialect()));
      }
    }
    if (!joined.natural() && common.size() != joined.using().size()) {
      throw new NotModelled("USING with a column that is not on each side once");
    }
    return concat(common, others);
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
