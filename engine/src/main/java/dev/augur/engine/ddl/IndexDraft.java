package dev.augur.engine.ddl;

import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.SpecialIndex;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.SqlType.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An index that is being defined or changed. */
final class IndexDraft {
  /** PRIMARY, UNIQUE, FULLTEXT, SPATIAL, VECTOR or nothing. */
  final String kind;

  final List<Part> parts = new ArrayList<>();
  @Nullable String name;
  boolean implicit;

  /** What it indexes, if it is a {@link SpecialIndex}. */
  @Nullable String specialSql;

  record Part(ColumnReference column, int prefixLength, boolean descending) {}

  IndexDraft(@Nullable String name, String kind, List<String> columns) {
    this.name = kind.equals(Index.PRIMARY) ? Index.PRIMARY : name;
    this.kind = kind;
    columns.forEach(column -> parts.add(new Part(new ColumnReference(column), 0, false)));
  }

  IndexDraft(Index index, List<ColumnDraft> columns) {
    this(
        index.name(),
        index.isPrimary() ? Index.PRIMARY : index.unique() ? "UNIQUE" : "",
        List.of());
    implicit = index.implicit();
    for (int part = 0; part < index.columns().size(); part++) {
      parts.add(
          new Part(
              new ColumnReference(columns.get(index.columns().get(part))),
              index.prefixLengths().get(part),
              index.descending().get(part)));
    }
  }

  IndexDraft(SpecialIndex index) {
    this(index.name(), index.kind(), List.of());
    specialSql = index.partsSql();
  }

  boolean isUnique() {
    return kind.equals(Index.PRIMARY) || kind.equals("UNIQUE");
  }

  /** What the server names it after. */
  String suggestedName() {
    return parts.isEmpty() ? "functional_index" : parts.get(0).column().name();
  }

  /** The index on those of its columns that remain. */
  Index build(TableDraft table) {
    List<Integer> positions = new ArrayList<>();
    List<Integer> prefixes = new ArrayList<>();
    List<Boolean> descending = new ArrayList<>();
    for (Part part : parts) {
      int position = part.column().position(table);
      if (position >= 0) {
        SqlType type = table.columns.get(position).type;
        boolean shorter =
            type.isString() && (type.kind() == Kind.TEXT || part.prefixLength() < type.length());
        positions.add(position);
        prefixes.add(shorter ? part.prefixLength() : 0);
        descending.add(part.descending());
      }
    }
    return new Index(
        name == null ? "" : name, positions, prefixes, descending, isUnique(), implicit);
  }
}
