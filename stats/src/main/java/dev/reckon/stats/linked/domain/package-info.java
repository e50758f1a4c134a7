/** Finds the columns that join with each other, from declared keys or from names and sketches. */
@NullMarked
package dev.reckon.stats.linked.domain;

import org.jspecify.annotations.NullMarked;
