package dev.augur.agent.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.augur.agent.project.CallStack;
import java.net.URLEncoder;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/**
 * Puts the application's lines in front of a statement. The text is the same on each call from one
 * place, so a driver's cache of prepared statements still works.
 */
final class FrameComment {
  private static final String START = "/*augur_frames='";
  private static final int MOST_FRAMES = 12;

  /** A definition would keep the comment, and Connector/J knows a ping by how its text begins. */
  private static final Pattern ON_ROWS =
      Pattern.compile(
          "(?is)(?!/\\* ping \\*/)(?:[\\s(]|/\\*.*?\\*/|--[^\n]*\n)*+"
              + "(select|insert|update|delete|replace|with|call)\\b");

  private FrameComment() {}

  static boolean fits(String sql) {
    return !sql.startsWith(START) && ON_ROWS.matcher(sql).lookingAt();
  }

  static String added(String sql, CallStack stack) {
    List<CallStack.Line> lines = stack.lines(MOST_FRAMES);
    StringJoiner comment = new StringJoiner("|", START, "'*/ ").setEmptyValue("");
    for (CallStack.Line line : lines) {
      comment.add(encode(line.path()) + ":" + line.number() + ":" + encode(line.method()));
    }
    return comment + sql;
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("*", "%2A");
  }
}
