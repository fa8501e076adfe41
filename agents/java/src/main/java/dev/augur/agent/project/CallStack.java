package dev.augur.agent.project;

import java.lang.StackWalker.StackFrame;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The project's part of a thread's stack. */
public final class CallStack {
  private static final StackWalker WALKER =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  /** A line of the application. */
  public record Line(String path, int number, String method) {}

  /**
   * Where a test calls into the application.
   *
   * @param runsCode false if only a framework implements the method, as with a repository's
   */
  public record Entrance(String method, boolean runsCode) {}

  private final List<Line> outermostFirst = new ArrayList<>();
  private @Nullable Entrance entrance;
  private boolean holdsTest;

  private CallStack(List<StackFrame> frames) {
    Line wrapped = null;
    for (int at = frames.size() - 1; at >= 0; at--) {
      StackFrame frame = frames.get(at);
      Class<?> type = frame.getDeclaringClass();
      ProjectClass own = ProjectClass.of(type);
      if (own != null && own.isTest()) {
        holdsTest = true;
      } else if (own != null) {
        wrapped = null;
        add(line(own, frame, frame.getLineNumber()));
      } else if (ProjectClass.isWrapper(type)) {
        wrapped = wrappedBy(frame, wrapped);
      } else if (entrance == null && Proxy.isProxyClass(type)) {
        ProjectClass declaring = ProjectClass.declaring(type, frame.getMethodName());
        if (declaring != null && !declaring.isTest()) {
          enter(declaring.nameOf(frame.getMethodName()), false);
        }
      }
    }
    // A wrapper commits after its method has returned, and an ORM sends its writes only then.
    if (wrapped != null) {
      add(wrapped);
    }
  }

  public static CallStack current() {
    return new CallStack(WALKER.walk(Stream::toList));
  }

  private static @Nullable Line wrappedBy(StackFrame frame, @Nullable Line otherwise) {
    String method = frame.getMethodName();
    ProjectClass own =
        ProjectClass.behind(frame.getDeclaringClass(), method, frame.getDescriptor());
    return own == null || own.isTest()
        ? otherwise
        : line(own, frame, own.firstLine(method, frame.getDescriptor()));
  }

  private static Line line(ProjectClass own, StackFrame frame, int number) {
    return new Line(own.path(), number, own.nameOf(frame.getMethodName()));
  }

  private void add(Line line) {
    enter(line.method(), true);
    if (line.number() > 0) {
      outermostFirst.add(line);
    }
  }

  private void enter(String method, boolean runsCode) {
    if (holdsTest && (entrance == null || (runsCode && !entrance.runsCode()))) {
      entrance = new Entrance(method, runsCode);
    }
  }

  /** Innermost first. */
  public List<Line> lines(int most) {
    List<Line> lines = new ArrayList<>();
    for (int at = outermostFirst.size() - 1; at >= 0 && lines.size() < most; at--) {
      lines.add(outermostFirst.get(at));
    }
    return lines;
  }

  /** The outermost one. */
  public @Nullable Entrance entrance() {
    return entrance;
  }

  public boolean holdsTest() {
    return holdsTest;
  }
}
