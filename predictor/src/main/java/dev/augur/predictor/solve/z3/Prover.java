package dev.augur.predictor.solve.z3;

import com.microsoft.z3.Native;
import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.logic.Linear;
import dev.augur.predictor.solve.logic.Model;
import dev.augur.predictor.window.Deadline;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One incremental Z3 solver, for one thread.
 *
 * <p>It calls Z3's C interface, in a context without reference counts: every term lives until
 * {@link #close}, so none needs a Java object or a visit from the garbage collector.
 */
public final class Prover implements Model.Assignment, AutoCloseable {
  /** What Z3 said. */
  public enum Answer {
    SATISFIABLE,
    UNSATISFIABLE,
    UNKNOWN
  }

  private static final int Z3_TRUE = 1;
  private static final int Z3_FALSE = -1;
  private static final int DIFFERENCE_LOGIC = 1;
  private static final int SIMPLEX = 2;

  /** Only the first use of a class that cannot be initialised says why. */
  private static final @Nullable String LOAD_FAILURE = load();

  private final long context;
  private final long solver;
  private final Z3Terms terms;
  private final List<Long> asserted = new ArrayList<>();

  /** How many of {@link #asserted} the solver has. */
  private int handedOver;

  private int arithmetic = DIFFERENCE_LOGIC;
  private long model;

  /**
   * Starts with no constraints.
   *
   * @throws Z3Unavailable if its library does not load
   */
  public Prover() {
    if (LOAD_FAILURE != null) {
      throw new Z3Unavailable(LOAD_FAILURE);
    }
    long configuration = Native.mkConfig();
    context = Native.mkContext(configuration);
    Native.delConfig(configuration);
    Native.setInternalErrorHandler(context);
    terms = new Z3Terms(context);
    solver = Native.mkSimpleSolver(context);
    Native.solverIncRef(context, solver);
  }

  private static @Nullable String load() {
    try {
      Native.delConfig(Native.mkConfig());
      return null;
    } catch (LinkageError failure) {
      return Z3Unavailable.explain(failure);
    }
  }

  /** Requires the formulas, and the axioms of whatever they are the first to mention. */
  public void add(List<Formula> formulas, Deadline deadline) {
    for (Formula formula : formulas) {
      deadline.check();
      require(formula);
    }
    for (Formula axiom = terms.takeAxiom(); axiom != null; axiom = terms.takeAxiom()) {
      deadline.check();
      require(axiom);
    }
  }

  private void require(Formula formula) {
    if (formula instanceof Formula.All all) {
      for (Formula operand : all.operands) {
        require(operand);
      }
    } else {
      asserted.add(terms.of(formula));
    }
  }

  /** A solver keeps the arithmetic of its first check, so it starts again if that is too weak. */
  private void handOver() {
    if (arithmetic == DIFFERENCE_LOGIC && !terms.areDifferencesOnly()) {
      arithmetic = SIMPLEX;
      Native.solverReset(context, solver);
      // Simplex would search a free origin for whole numbers without end.
      asserted.add(terms.originIsZero());
      handedOver = 0;
    }
    while (handedOver < asserted.size()) {
      Native.solverAssert(context, solver, asserted.get(handedOver++));
    }
  }

  public long assertions() {
    return asserted.size();
  }

  /** After {@link Answer#SATISFIABLE}, {@link #model} holds until the next check or addition. */
  public Answer check(Formula assumption, Duration allowed) {
    releaseModel();
    long[] assumed = {terms.of(assumption)};
    add(List.of(), Deadline.never());
    handOver();
    long parameters = Native.mkParams(context);
    Native.paramsIncRef(context, parameters);
    int milliseconds = (int) Math.min(Integer.MAX_VALUE, allowed.toMillis() + 1);
    Native.paramsSetUint(context, parameters, symbol("timeout"), milliseconds);
    // Z3 would otherwise put its own handler of SIGINT in place of the JVM's.
    Native.paramsSetBool(context, parameters, symbol("ctrl_c"), false);
    // Tracking which atoms matter costs more than it saves on constraints that are mostly clauses.
    Native.paramsSetUint(context, parameters, symbol("relevancy"), 0);
    Native.paramsSetUint(context, parameters, symbol("arith.solver"), arithmetic);
    Native.solverSetParams(context, solver, parameters);
    Native.paramsDecRef(context, parameters);

    int answer = Native.solverCheckAssumptions(context, solver, 1, assumed);
    if (answer != Z3_TRUE) {
      return answer == Z3_FALSE ? Answer.UNSATISFIABLE : Answer.UNKNOWN;
    }
    model = Native.solverGetModel(context, solver);
    Native.modelIncRef(context, model);
    return Answer.SATISFIABLE;
  }

  public String reasonUnknown() {
    return Native.solverGetReasonUnknown(context, solver);
  }

  public Model model() {
    return new Model(this);
  }

  @Override
  public @Nullable Boolean truthOf(Formula variable) {
    long value = valueOf(variable);
    return value == 0 ? null : Native.getBoolValue(context, value) == Z3_TRUE;
  }

  @Override
  public @Nullable BigInteger numberOf(Linear.Unknown variable) {
    return terms.ofVariable(variable) == null
        ? null
        : integerOf(variable).subtract(integerOf(terms.origin));
  }

  private BigInteger integerOf(Linear.Unknown variable) {
    long value = valueOf(variable);
    return value == 0 ? BigInteger.ZERO : new BigInteger(Native.getNumeralString(context, value));
  }

  @Override
  public void close() {
    releaseModel();
    Native.solverDecRef(context, solver);
    Native.delContext(context);
  }

  private void releaseModel() {
    if (model != 0) {
      Native.modelDecRef(context, model);
      model = 0;
    }
  }

  /** 0 if the model says nothing of the variable. */
  private long valueOf(Object variable) {
    if (model == 0) {
      throw new IllegalStateException("Z3 has no model");
    }
    Long term = terms.ofVariable(variable);
    return term == null
        ? 0
        : Native.modelGetConstInterp(context, model, Native.getAppDecl(context, term));
  }

  private long symbol(String name) {
    return Native.mkStringSymbol(context, name);
  }
}
