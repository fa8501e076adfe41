package dev.augur.engine.function;

import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.SqlType;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds scalar operators and functions. What it does not know throws {@link NotModelled}. */
public final class Functions {
  private static final List<Function<Signature, @Nullable ScalarFunction>> FAMILIES =
      List.of(
          Arithmetic::resolve,
          BitOperators::resolve,
          ChoiceFunctions::resolve,
          StringFunctions::resolve,
          SearchFunctions::resolve,
          NumericFunctions::resolve,
          DateFunctions::resolve,
          TimeFunctions::resolve,
          EncodingFunctions::resolve,
          AddressFunctions::resolve,
          SpatialFunctions::resolve,
          RegexFunctions::resolve,
          JsonFunctions::resolve);

  private Functions() {}

  /**
   * The function, or the operator {@code + - * / DIV % & | ^ << >> ~ XOR REGEXP -> ->>}. A minus
   * with one argument negates. {@code TRIM(LEADING x FROM s)} is {@code LTRIM(s, x)}, and likewise
   * RTRIM and TRIM; {@code POSITION(x IN s)} is {@code LOCATE(x, s)}.
   */
  public static ScalarFunction resolve(String name, List<SqlType> argumentTypes, Dialect dialect) {
    Signature call = signature(name, argumentTypes, dialect);
    for (Function<Signature, @Nullable ScalarFunction> family : FAMILIES) {
      ScalarFunction function = family.apply(call);
      if (function != null) {
        return function;
      }
    }
    throw call.unknown();
  }

  /** {@code date + INTERVAL amount unit} or its subtraction. It takes the date, then the amount. */
  public static ScalarFunction interval(
      boolean subtract, SqlType date, SqlType amount, String unit, Dialect dialect) {
    return Intervals.add(
        signature("DATE_ADD", List.of(date, amount), dialect), IntervalUnit.named(unit), subtract);
  }

  /** EXTRACT, TIMESTAMPADD or TIMESTAMPDIFF, whose arguments are those after the unit. */
  public static ScalarFunction withUnit(
      String name, String unit, List<SqlType> argumentTypes, Dialect dialect) {
    return Intervals.resolve(signature(name, argumentTypes, dialect), IntervalUnit.named(unit));
  }

  private static Signature signature(String name, List<SqlType> types, Dialect dialect) {
    return new Signature(name.toUpperCase(Locale.ROOT), List.copyOf(types), dialect);
  }
}
