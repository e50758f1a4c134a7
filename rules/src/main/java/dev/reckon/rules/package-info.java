/** Rewrites, one ordinary Calcite rule a class. */
@NullMarked
package dev.reckon.rules;

import org.jspecify.annotations.NullMarked;
