/** Races Reckon's plans against an engine's own on that engine, and compares the answers. */
@NullMarked
package dev.reckon.benchmarks.race;

import org.jspecify.annotations.NullMarked;
