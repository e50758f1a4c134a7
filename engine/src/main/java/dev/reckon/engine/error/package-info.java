/** The error that bad input ends in. */
@NullMarked
package dev.reckon.engine.error;

import org.jspecify.annotations.NullMarked;
