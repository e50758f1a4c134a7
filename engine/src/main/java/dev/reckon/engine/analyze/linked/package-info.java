/** Gathers, stores and provides the linked samples of a catalog. */
@NullMarked
package dev.reckon.engine.analyze.linked;

import org.jspecify.annotations.NullMarked;
