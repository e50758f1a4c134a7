/** Turns subqueries and lateral joins into ordinary joins. */
@NullMarked
package dev.reckon.rules.subquery;

import org.jspecify.annotations.NullMarked;
