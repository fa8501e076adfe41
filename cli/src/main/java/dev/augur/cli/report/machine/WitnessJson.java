package dev.augur.cli.report.machine;

import dev.augur.cli.text.JsonObject;
import dev.augur.predictor.result.Witness;
import dev.augur.trace.Cell;
import dev.augur.trace.Frame;
import dev.augur.trace.Response;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A witness's units and steps, for the JSON report. */
final class WitnessJson {
  private WitnessJson() {}

  static JsonObject of(Witness witness) {
    return new JsonObject()
        .putEach(
            "units",
            witness.units(),
            unit ->
                new JsonObject()
                    .put("name", unit.name())
                    .put("description", unit.description())
                    .put("caller", unit.caller()))
        .putEach("steps", witness.steps(), WitnessJson::step);
  }

  private static JsonObject step(Witness.Step step) {
    return new JsonObject()
        .put("unit", step.unit())
        .put("sql", step.sql())
        .put("recordedSql", step.recordedSql())
        .put("isolation", step.isolation())
        .put("relevant", step.relevant())
        .put("response", response(step.response()))
        .put("recorded", response(step.recorded()))
        .put(
            "frames",
            step.frames().isEmpty()
                ? null
                : step.frames().stream().map(WitnessJson::frame).toList());
  }

  static JsonObject frame(Frame frame) {
    return new JsonObject()
        .put("path", frame.path())
        .put("line", frame.line() > 0 ? frame.line() : null)
        .put("method", frame.method().isEmpty() ? null : frame.method());
  }

  static JsonObject.Line row(List<Cell> cells) {
    return new JsonObject.Line(cells.stream().map(WitnessJson::cell).toList());
  }

  private static @Nullable JsonObject response(@Nullable Response response) {
    JsonObject json = new JsonObject();
    if (response instanceof Response.Rows rows) {
      json.put("columns", new JsonObject.Line(rows.columns()))
          .putEach("rows", rows.rows(), WitnessJson::row);
    } else if (response instanceof Response.Count count) {
      json.put("affected", count.affected());
    } else if (response instanceof Response.Failure failure) {
      json.put("error", failure.code()).put("message", failure.message());
    }
    return response == null ? null : json;
  }

  private static @Nullable Object cell(Cell cell) {
    if (cell instanceof Cell.Bytes bytes) {
      return new JsonObject().put("hex", HexFormat.of().formatHex(bytes.bytes()));
    }
    return cell instanceof Cell.Text text ? text.text() : null;
  }
}
