package dev.augur.predictor.infer;

import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A value that looks made up, but that a second run sends again so that a unique key refuses it: an
 * idempotency key, the id of an event that must be handled once, or a digest of the row's content.
 */
final class RepeatedValue {
  private static final Pattern COLUMN = Pattern.compile("(?i)idempot|dedup|nonce");
  private static final Pattern TABLE =
      Pattern.compile("(?i)idempot|dedup|processed|handled|inbox|webhook_?event");
  private static final List<String> DIGESTS = List.of("MD5", "SHA-1", "SHA-256");
  private static final int MOST_TRIED = 64;

  private RepeatedValue() {}

  static boolean isSentFor(LiteralUse use, Step step) {
    Expression.ColumnRef target = use.target();
    return target != null
        && step.command() instanceof Command.Insert
        && References.endsUniqueKey(target)
        && (COLUMN.matcher(target.column().name()).find()
            || (TABLE.matcher(target.access().table().name().name()).find()
                && isOnlyChosenKey(target))
            || isDigest(step.call().literals().get(use.slot()), step.call().literals()));
  }

  /** Beside another unique key, the primary one is a mere name. */
  private static boolean isOnlyChosenKey(Expression.ColumnRef column) {
    Table table = column.access().table();
    return !References.isKeyOf(table, column.column())
        || table.indexes().stream().filter(Index::unique).count() == 1;
  }

  /** Only the first values are tried, or a bulk insert would take quadratic time. */
  private static boolean isDigest(Value value, List<Value> sent) {
    String hex =
        value instanceof Value.Bytes bytes ? HexFormat.of().formatHex(bytes.bytes()) : value.text();
    return DIGESTS.stream()
        .map(RepeatedValue::digest)
        .filter(digest -> 2 * digest.getDigestLength() == hex.length())
        .anyMatch(
            digest ->
                sent.stream()
                    .limit(MOST_TRIED)
                    .filter(content -> !content.isNull())
                    .map(content -> HexFormat.of().formatHex(digest.digest(content.toBytes())))
                    .anyMatch(hex::equalsIgnoreCase));
  }

  private static MessageDigest digest(String algorithm) {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java platform has " + algorithm, e);
    }
  }
}
