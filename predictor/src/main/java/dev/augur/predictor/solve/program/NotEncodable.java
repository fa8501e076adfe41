package dev.augur.predictor.solve.program;

/** The constraints could miss an execution of the window, so solving them would prove nothing. */
public final class NotEncodable extends RuntimeException {
  private static final long serialVersionUID = 1;

  public NotEncodable(ProgramStatement statement, String why) {
    super(why + ": " + statement.step().bound().shape().text(), null, false, false);
  }
}
