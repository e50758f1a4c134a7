/** What the user asks of a rollup, in the keys of Pinot's merge tasks, and what that means for one table. */
@NullMarked
package dev.reckon.engine.rollup.spec;

import org.jspecify.annotations.NullMarked;
