/** The SQL front end: from a query's text to its relational algebra, with Reckon's semantics. */
@NullMarked
package dev.reckon.engine.sql;

import org.jspecify.annotations.NullMarked;
