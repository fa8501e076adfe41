package dev.augur.predictor.fix;

import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Fix;
import dev.augur.trace.Frame;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A framework that an application's SQL gives away, and how it says each remedy. */
enum Framework {
  RAILS("Rails", "SELECT (?:DISTINCT )?`(\\w+)`\\.\\* FROM `\\1`|SELECT 1 AS one FROM", ".rb"),
  DJANGO(
      "Django",
      "SELECT \\(?\\?\\)? AS `a` FROM|AS `__count`|`django_\\w+`|^SELECT `(\\w+_\\w+)`\\.`id`, (?:`\\1`\\.`\\w+`,? )++FROM `\\1`",
      ".py"),
  JPA(
      "JPA",
      "(?i)select (?:distinct )?(?:count\\()?[a-z]+\\d+_\\d*\\.\\w",
      ".java .kt .groovy .scala"),
  SQLALCHEMY("SQLAlchemy", "SELECT (\\w+)\\.(\\w+) AS \\1_\\2\\b", ".py"),
  LARAVEL(
      "Laravel",
      "select count\\(\\*\\) as aggregate|select exists\\(select \\* from|select \\* from `(\\w+)` where `\\1`\\.`id` = \\? limit",
      ".php");

  /** A row for each remedy, with a column for each framework in the order above. */
  private static final Map<Fix.Kind, List<String>> IDIOMS =
      Map.ofEntries(
          idioms(
              Fix.Kind.CHANGED_COLUMNS,
              "keep `partial_updates` on",
              "`save(update_fields=[...])`",
              "`@DynamicUpdate` on the entity",
              "",
              ""),
          idioms(
              Fix.Kind.LOCKING_READ,
              "`.lock` on the query, or `record.with_lock`",
              "`select_for_update()`",
              "`@Lock(PESSIMISTIC_WRITE)`",
              "`with_for_update()`",
              "`lockForUpdate()`"),
          idioms(
              Fix.Kind.UNIQUE_INDEX,
              "`add_index ..., unique: true`, and `create_or_find_by`",
              "a `UniqueConstraint`, and `get_or_create()`",
              "`@UniqueConstraint`",
              "`UniqueConstraint`",
              "`$table->unique([...])`, and `createOrFirst()`"),
          idioms(
              Fix.Kind.UPSERT,
              "`upsert`",
              "`bulk_create(..., update_conflicts=True)`",
              "a native query",
              "`insert(...).on_duplicate_key_update(...)`",
              "`upsert()`"),
          idioms(
              Fix.Kind.FOREIGN_KEY,
              "`add_foreign_key`",
              "a `ForeignKey` with `db_constraint=True`",
              "`@ForeignKey`",
              "`ForeignKey`",
              "`constrained()`"),
          idioms(
              Fix.Kind.CONDITIONAL_WRITE,
              "`where(...).update_all` or `delete_all`, which give the count",
              "`filter(...).update()` or `delete()`, which give the count",
              "a `@Modifying` query, which gives the count",
              "`update(...).where(...)`, and its `rowcount`",
              "`where(...)->update()` or `delete()`, which give the count"),
          idioms(
              Fix.Kind.GUARDED_UPDATE,
              "a `lock_version` column",
              "`filter(pk=..., field=old).update(...)`",
              "a `@Version` field",
              "`version_id_col`",
              "`where(...)->update()`"),
          idioms(
              Fix.Kind.IN_PLACE_UPDATE,
              "`increment!` or `update_counters`",
              "`F()`",
              "a `@Modifying` query",
              "assign `Model.column + n`",
              "`increment()`"),
          idioms(
              Fix.Kind.PARENT_LOCK,
              "`parent.with_lock`",
              "`select_for_update()` on the parent, in `transaction.atomic()`",
              "find the parent with `PESSIMISTIC_WRITE`",
              "`session.get(..., with_for_update=True)`",
              "`lockForUpdate()` on the parent, in `DB::transaction()`"),
          idioms(
              Fix.Kind.LOCK_ORDER,
              "`where(id: ids).order(:id).lock.load`",
              "`select_for_update().order_by('pk')`",
              "a query with `order by` and `@Lock(PESSIMISTIC_WRITE)`",
              "`order_by(...).with_for_update()`",
              "`orderBy('id')->lockForUpdate()`"),
          idioms(
              Fix.Kind.READ_COMMITTED,
              "`transaction(isolation: :read_committed)`",
              "`isolation_level` in the database's `OPTIONS`",
              "`@Transactional(isolation = READ_COMMITTED)`",
              "`isolation_level`",
              ""),
          idioms(
              Fix.Kind.TRANSACTION,
              "`transaction do`, with `.lock` for a locking read",
              "`transaction.atomic()`, with `select_for_update()` for a locking read",
              "one `@Transactional` method, with `@Lock(PESSIMISTIC_WRITE)` for a locking read",
              "`session.begin()`, with `with_for_update()` for a locking read",
              "`DB::transaction()`, with `lockForUpdate()` for a locking read"),
          idioms(
              Fix.Kind.ISOLATION_LEVEL,
              "`transaction(isolation: ...)`",
              "`isolation_level` in the database's `OPTIONS`",
              "`@Transactional(isolation = ...)`",
              "`isolation_level`",
              ""));

  private final String title;
  private final Pattern sql;
  private final String extensions;

  Framework(String title, String sql, String extensions) {
    this.title = title;
    this.sql = Pattern.compile(sql);
    this.extensions = extensions;
  }

  private static Map.Entry<Fix.Kind, List<String>> idioms(Fix.Kind kind, String... each) {
    return Map.entry(kind, List.of(each));
  }

  /** The first whose SQL one of the steps has, unless its frames show another language. */
  static @Nullable Framework of(List<Step> steps) {
    return Stream.of(values())
        .filter(framework -> steps.stream().anyMatch(framework::sent))
        .findFirst()
        .orElse(null);
  }

  private boolean sent(Step step) {
    List<Frame> frames = step.statement().frames();
    return sql.matcher(step.bound().shape().text()).find()
        && (frames.isEmpty()
            || Stream.of(extensions.split(" ")).anyMatch(frames.get(0).path()::endsWith));
  }

  /** A sentence to put after the remedy's own, or nothing. */
  String idiom(Fix.Kind kind) {
    String idiom = IDIOMS.containsKey(kind) ? IDIOMS.get(kind).get(ordinal()) : "";
    return idiom.isEmpty() ? "" : " In " + title + ": " + idiom + ".";
  }
}
