package dev.augur.junit;

/** A call into the application that gives no result. */
@FunctionalInterface
public interface Work {
  void run() throws Exception;
}
