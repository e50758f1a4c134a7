/** A PostgreSQL database as a catalog and as a back end. */
@NullMarked
package dev.reckon.engine.backend.postgres;

import org.jspecify.annotations.NullMarked;
