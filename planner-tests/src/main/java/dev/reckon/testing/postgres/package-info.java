/** A PostgreSQL server of one's own, for tests and benchmarks. */
@NullMarked
package dev.reckon.testing.postgres;

import org.jspecify.annotations.NullMarked;
