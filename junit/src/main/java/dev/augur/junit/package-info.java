/** Augur as a JUnit Jupiter extension. Its jar holds all that it needs, under Augur's own names. */
package dev.augur.junit;
