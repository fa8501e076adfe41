/**
 * Makes a trace's races happen in the running application, by sending its HTTP requests again. Uses
 * the predictor's results, but not its model of SQL.
 */
@NullMarked
package dev.augur.confirm;

import org.jspecify.annotations.NullMarked;
