/** A kit for testing plans against real rows: temporary catalogs, answers to compare, and tests in text files. */
@NullMarked
package dev.reckon.testing;

import org.jspecify.annotations.NullMarked;
