/** The statements that Reckon takes, and their parser. */
@NullMarked
package dev.reckon.engine.statement;

import org.jspecify.annotations.NullMarked;
