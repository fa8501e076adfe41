/** Follows what each thread is doing: a test, its set-up, a request or a task of one. */
package dev.augur.agent.activity;
