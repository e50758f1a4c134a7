/** Three ways to embed Reckon, from one rule to the whole optimizer. */
@NullMarked
package dev.reckon.examples;

import org.jspecify.annotations.NullMarked;
