/** Runs SQLite's sqllogictest corpus through Reckon. */
@NullMarked
package dev.reckon.tests.corpus;

import org.jspecify.annotations.NullMarked;
