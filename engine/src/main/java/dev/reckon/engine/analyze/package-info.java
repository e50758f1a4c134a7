/** Gathers a catalog's statistics, keeps them up to date, and provides them to the optimizer. */
@NullMarked
package dev.reckon.engine.analyze;

import org.jspecify.annotations.NullMarked;
