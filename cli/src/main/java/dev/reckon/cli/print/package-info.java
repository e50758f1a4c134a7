/** Writes results, progress and messages for people and for programs. */
@NullMarked
package dev.reckon.cli.print;

import org.jspecify.annotations.NullMarked;
