<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="augur" tests="3" failures="1" errors="1" skipped="1">
<testcase classname="augur.races" name="Lost update on account [0a1b2c3d]"><failure message="account.balance ends as 50, and every serial order leaves 20.">account.balance ends as 50, and every serial order leaves 20.
  Lost update on account
  high rank · code run by 2 units · fingerprint 0a1b2c3d
  Why high: Stored data goes wrong.

  In account where id = 1
    after the race:   balance = 50
    after A, then B:  balance = 20
    after B, then A:  no such row

  The code
    app/bank.rb:12 in withdraw (step 2), called from app/web.rb:7
    app/bank.rb:20 in withdraw (steps 3, 4), called from app/web.rb:7

  How it happens
    A overwrites what B wrote.

       │ A: request 1                                 │ B: request 2
       │ bank.rb:12                                   │
  ─────┼──────────────────────────────────────────────┼─────────────────────────────────────────────
     1 │ BEGIN                                        │
     2 │ SELECT balance FROM account WHERE id = 1     │
       │   → balance = 100                            │
       │   ! recorded: balance = 70                   │
     3 │                                              │ UPDATE account SET balance = 70 WHERE id = 1
       │                                              │   → 1 row affected
     4 │ UPDATE account SET balance = 50 WHERE id = 1 │
       │   → 1 row affected                           │
     5 │ COMMIT                                       │

  Why no serial order fits
    - A missed B.
    - A overwrote B.

  What this assumes
    - A computes 50 from the balance that it read.

  A fix, checked on the model
    1. Lock the row when reading it.
       - SELECT balance FROM account WHERE id = 1
       + SELECT balance FROM account WHERE id = 1 FOR UPDATE
       ! The second unit waits.
    SERIALIZABLE gives a deadlock.
</failure></testcase>
<testcase classname="augur.hazards" name="Duplicate key on tag [4e5f6a7b]"><skipped message="Below the --fail-on threshold.">B inserts the key that A inserted.
  Duplicate key on tag
  hazard · code run by 1 unit · fingerprint 4e5f6a7b

  How it happens

       │ A: request 1                                 │ B: request 2
       │ bank.rb:12                                   │
  ─────┼──────────────────────────────────────────────┼─────────────────────────────────────────────
     1 │ INSERT INTO tag VALUES ('a')                 │
       │   → 1 row affected                           │
     2 │                                              │ INSERT INTO tag VALUES ('a')
       │                                              │   → error 1062: Duplicate entry 'a'
       │                                              │   ! recorded: 1 row affected
</skipped></testcase>
<testcase classname="augur.analysis" name="The search is complete"><error message="Something was left out. Record again.">
Why the analysis is incomplete
  - Something was left out. Record again.

Not modelled
  - CALL settle(?)
    3 statements: a stored procedure

What was searched
  - Every interleaving of 2 units.
  - Modelled 1,201 of 1,204 statements that read or write tables.
</error></testcase>
</testsuite>
