package dev.augur.confirm.result;

import java.util.Locale;

/** What a race did to the application, worst first. */
public enum Judgement {
  /** No serial order leaves these rows, accepts these requests, or gives this failure. */
  HARM,
  /** The race could not be tried, so nothing is known. */
  NOT_REPEATABLE,
  /** Every order that was forced ended as a serial order does. */
  NO_HARM_SEEN,
  /** The application would not follow the order, as with a lock of its own. */
  PREVENTED;

  /** As reports spell it, such as {@code no-harm-seen}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
