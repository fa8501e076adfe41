package dev.augur.cli.report.terminal;

import dev.augur.cli.report.ReportView;
import dev.augur.cli.text.Words;
import dev.augur.trace.text.Printable;
import java.util.ArrayList;
import java.util.List;

/** Text being laid out. All that is put on it passes through {@link Printable} here. */
final class Page {
  private static final int NARROWEST = 20;
  private static final int LONGEST_SENTENCE = 600;

  private final StringBuilder text = new StringBuilder();
  private final ReportView view;

  /** One line's worth of printable text. */
  record Span(Style style, String text) {
    static final Span EMPTY = new Span(Style.PLAIN, "");
  }

  Page(ReportView view) {
    this.view = view;
  }

  ReportView view() {
    return view;
  }

  void blank() {
    text.append('\n');
  }

  void heading(String indent, String title) {
    blank();
    paragraph(indent, Style.BOLD, title);
  }

  void paragraph(String lead, String sentence) {
    paragraph(lead, Style.PLAIN, sentence);
  }

  /** Wrapped, with the later lines indented as far as {@code lead} is long. */
  void paragraph(String lead, Style style, String sentence) {
    String shown =
        view.verbose() ? sentence : Words.shortenedBetweenWords(sentence, LONGEST_SENTENCE);
    spans(lead, style, shown, view.width()).forEach(span -> line(List.of(span)));
  }

  /** On one line however long, for scripts that read only that line. */
  void unbroken(Style style, String sentence) {
    line(List.of(new Span(style, Printable.of(sentence))));
  }

  static List<Span> spans(String lead, Style style, String content, int width) {
    String margin = Printable.of(lead);
    int indent = Wrapping.width(margin);
    List<Span> spans = new ArrayList<>();
    for (String line : Wrapping.lines(Printable.of(content), Math.max(NARROWEST, width - indent))) {
      spans.add(new Span(style, (spans.isEmpty() ? margin : " ".repeat(indent)) + line));
    }
    return spans;
  }

  void rule(String line) {
    line(List.of(new Span(Style.FAINT, line)));
  }

  void line(List<Span> spans) {
    for (Span span : spans) {
      text.append(view.colour() ? span.style().paint(span.text()) : span.text());
    }
    while (!text.isEmpty() && text.charAt(text.length() - 1) == ' ') {
      text.setLength(text.length() - 1);
    }
    blank();
  }

  /** Figures aligned to the right; the last cell of each row is text, and wraps. */
  void table(List<List<String>> rows) {
    int figures = rows.get(0).size() - 1;
    int[] widths = new int[figures];
    for (List<String> row : rows) {
      for (int column = 0; column < figures; column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    for (List<String> row : rows) {
      StringBuilder lead = new StringBuilder("  ");
      for (int column = 0; column < figures; column++) {
        lead.append(" ".repeat(widths[column] - row.get(column).length()));
        lead.append(row.get(column)).append("  ");
      }
      paragraph(lead.toString(), row == rows.get(0) ? Style.FAINT : Style.PLAIN, row.get(figures));
    }
  }

  /** One row of a table. Each cell is some paragraphs, which wrap at its column's width. */
  void columns(List<Integer> widths, Style style, List<List<String>> cells) {
    List<List<String>> wrapped = new ArrayList<>();
    for (List<String> cell : cells) {
      int width = widths.get(wrapped.size());
      wrapped.add(
          cell.stream()
              .flatMap(part -> Wrapping.lines(Printable.of(part), width).stream())
              .toList());
    }
    for (int row = 0; row < wrapped.stream().mapToInt(List::size).max().orElse(0); row++) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < cells.size(); column++) {
        String part = row < wrapped.get(column).size() ? wrapped.get(column).get(row) : "";
        line.append("  ")
            .append(part)
            .append(" ".repeat(widths.get(column) - Wrapping.width(part)));
      }
      line(List.of(new Span(style, line.toString().stripTrailing())));
    }
  }

  /** How many of the items to show. */
  int limit(List<?> items, int usual) {
    return view.verbose() ? items.size() : Math.min(items.size(), usual);
  }

  void more(int count, String noun, String hint) {
    if (count > 0) {
      blank();
      paragraph(
          "  ",
          "… and " + Words.count(count, "more " + noun) + ". --verbose shows all" + hint + ".");
    }
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
