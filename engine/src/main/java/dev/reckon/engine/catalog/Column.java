package dev.reckon.engine.catalog;

import java.io.Serializable;

/**
 * A column of a table. Plans treat every column as nullable.
 *
 * @param name as the catalog spells it
 * @param type the type of its values
 * @param declaredNotNull whether the schema claims that it has no NULLs, which proves nothing
 */
public record Column(String name, ColumnType type, boolean declaredNotNull) implements Serializable {}
