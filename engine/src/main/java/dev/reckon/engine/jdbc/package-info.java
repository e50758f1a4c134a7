/** The JDBC driver for {@code jdbc:reckon:CATALOG}. */
@NullMarked
package dev.reckon.engine.jdbc;

import org.jspecify.annotations.NullMarked;
