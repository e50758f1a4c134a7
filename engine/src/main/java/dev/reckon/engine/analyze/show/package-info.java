/** Statistics as text, as JSON and as rows. */
@NullMarked
package dev.reckon.engine.analyze.show;

import org.jspecify.annotations.NullMarked;
