/** Typed, described and validated settings that steer one query's planning. */
@NullMarked
package dev.reckon.optimizer.session;

import org.jspecify.annotations.NullMarked;
