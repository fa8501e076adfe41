package dev.augur.proxy.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.augur.trace.Frame;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A statement without the {@code augur_frames} key that an agent put in its comment, and the frames
 * that the key held: {@code PATH:LINE:METHOD|...}, percent-encoded in part or as a whole.
 */
public record AgentFrames(String sql, List<Frame> frames) {
  private static final String KEY = "augur_frames='";
  private static final int MOST_FRAMES = 64;

  /** A method may hold colons, as {@code Shop::Order#pay} does, so the first number is the line. */
  private static final Pattern FRAME = Pattern.compile("(.+?):(\\d{1,9})(?::(.*))?");

  public static AgentFrames in(String sql, boolean backslashEscapes) {
    if (sql.contains(KEY)) {
      Lexer lexer = new Lexer(sql, backslashEscapes);
      for (Token token = lexer.next(); token != null; token = lexer.next()) {
        String comment = token.kind() == Token.Kind.COMMENT ? token.text() : "";
        int start = comment.indexOf(KEY);
        int end = start < 0 ? -1 : comment.indexOf('\'', start + KEY.length());
        if (end >= 0) {
          return new AgentFrames(
              without(token, start, end + 1), parse(comment.substring(start + KEY.length(), end)));
        }
      }
    }
    return new AgentFrames(sql, List.of());
  }

  /** A comment that held nothing else goes too, with the space that the agent put before it. */
  private static String without(Token comment, int start, int end) {
    String before = comment.text().substring(0, start);
    String after = comment.text().substring(end);
    String rest =
        before.endsWith(",")
            ? before.substring(0, before.length() - 1) + after
            : before + after.substring(after.startsWith(",") ? 1 : 0);
    String head = comment.sql().substring(0, comment.start());
    String tail = comment.sql().substring(comment.end());
    if (!rest.equals("/**/")) {
      return head + rest + tail;
    }
    return tail.isBlank() || tail.startsWith(";") ? head.stripTrailing() + tail : head + " " + tail;
  }

  private static List<Frame> parse(String value) {
    String decoded;
    try {
      decoded = URLDecoder.decode(value.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException badEscape) {
      return List.of();
    }
    List<Frame> frames = new ArrayList<>();
    for (String text : decoded.split("\\|", -1)) {
      Matcher frame = FRAME.matcher(text);
      if (frame.matches() && frames.size() < MOST_FRAMES) {
        frames.add(
            new Frame(
                frame.group(1),
                Integer.parseInt(frame.group(2)),
                frame.group(3) == null ? "" : frame.group(3)));
      }
    }
    return frames;
  }
}
