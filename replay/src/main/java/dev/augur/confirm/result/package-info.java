/** What the application did with each race, as immutable values for reports to render. */
@NullMarked
package dev.augur.confirm.result;

import org.jspecify.annotations.NullMarked;
