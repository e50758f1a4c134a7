/** What a level of a rollup is: its columns, its times, and how far it agrees with its source now. */
@NullMarked
package dev.reckon.engine.rollup.level;

import org.jspecify.annotations.NullMarked;
