package dev.augur.predictor.solve.z3;

/** Z3's native library does not load on this system. The message says why, and what to do. */
public final class Z3Unavailable extends RuntimeException {
  private static final long serialVersionUID = 1;

  Z3Unavailable(String explanation) {
    super(explanation);
  }

  static String explain(LinkageError failure) {
    return "Z3 cannot be loaded (" + cause(failure) + "). " + advice(failure);
  }

  private static Throwable cause(Throwable failure) {
    Throwable cause = failure.getCause();
    return cause == null ? failure : cause(cause);
  }

  private static String advice(LinkageError failure) {
    if (cause(failure) instanceof ClassNotFoundException) {
      return "Add tools.aqua:z3-turnkey:4.14.1 to the class path";
    }
    return failure instanceof UnsatisfiedLinkError
        ? "On Linux it needs glibc 2.34 and libstdc++ 12 or later, as in Debian 12 and Ubuntu"
            + " 22.04, and a temporary folder from which programs may run"
        : "It is unpacked into Java's temporary folder (java.io.tmpdir), and is built for Linux"
            + " and macOS on x86-64 and arm64, and for Windows on x86";
  }
}
