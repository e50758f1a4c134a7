/** Quick questions about expressions, and quick ways to take them apart and put them together. */
@NullMarked
package dev.reckon.rules.expression;

import org.jspecify.annotations.NullMarked;
