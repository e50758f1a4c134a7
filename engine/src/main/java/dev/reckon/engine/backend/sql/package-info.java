/** Writes plans as SQL and runs them through JDBC: what the back ends of SQL engines share. */
@NullMarked
package dev.reckon.engine.backend.sql;

import org.jspecify.annotations.NullMarked;
