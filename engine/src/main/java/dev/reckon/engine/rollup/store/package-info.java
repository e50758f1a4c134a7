/** A rollup on disk: immutable parts, under a manifest that is replaced in one step. */
@NullMarked
package dev.reckon.engine.rollup.store;

import org.jspecify.annotations.NullMarked;
