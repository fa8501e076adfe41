/** Compares the rows that two runs leave, without what differs from run to run anyway. */
@NullMarked
package dev.augur.confirm.compare;

import org.jspecify.annotations.NullMarked;
