package dev.augur.agent.activity;

/** What a thread's SQL is for. */
public sealed interface Purpose permits Request, Background, Purpose.Other {
  /** Work that is not the application's. */
  enum Other implements Purpose {
    /** A test's set-up, assertions or cleaning. */
    FIXTURE
  }
}
