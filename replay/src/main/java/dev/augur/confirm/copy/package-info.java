/**
 * The scratch copy of an application's databases: making it, reading its rows and putting them
 * back.
 */
@NullMarked
package dev.augur.confirm.copy;

import org.jspecify.annotations.NullMarked;
