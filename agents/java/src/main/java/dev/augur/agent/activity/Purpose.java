package dev.augur.agent.activity;

/** What a thread's SQL is for. */
public sealed interface Purpose permits Request, Purpose.Other {
  /** Work outside any request. */
  enum Other implements Purpose {
    /** A test's set-up, assertions or cleaning. */
    FIXTURE,
    /** The application's own, such as a worker's. */
    BACKGROUND
  }
}
