/** What a folder's {@code schema.sql} and {@code statistics.json} say of its tables. */
@NullMarked
package dev.reckon.engine.catalog.declared;

import org.jspecify.annotations.NullMarked;
