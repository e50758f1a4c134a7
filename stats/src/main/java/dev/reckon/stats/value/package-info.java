/** Column types and their values, in three physical forms with one ordering. */
@NullMarked
package dev.reckon.stats.value;

import org.jspecify.annotations.NullMarked;
