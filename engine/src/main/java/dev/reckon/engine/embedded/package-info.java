/** Access to the DuckDB that runs inside this process. */
@NullMarked
package dev.reckon.engine.embedded;

import org.jspecify.annotations.NullMarked;
