/** The passes over the data that draw linked samples, and refresh them. */
@NullMarked
package dev.reckon.stats.linked.gather;

import org.jspecify.annotations.NullMarked;
