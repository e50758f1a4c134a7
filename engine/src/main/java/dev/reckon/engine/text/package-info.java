/** SQL text as tokens, for the statements and files that Calcite's parser does not read. */
@NullMarked
package dev.reckon.engine.text;

import org.jspecify.annotations.NullMarked;
