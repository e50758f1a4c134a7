package dev.reckon.engine.catalog.declared;

import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.DeclaredKeys;
import java.util.List;
import java.util.Map;

/**
 * One CREATE TABLE, with the constraints that were added to it.
 *
 * @param name as it is spelled there
 * @param columns in their order there
 * @param keys its constraints
 * @param options its WITH clause
 */
public record TableDeclaration(
        String name, List<Column> columns, DeclaredKeys keys, Map<String, List<String>> options) {}
