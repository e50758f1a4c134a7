package dev.reckon.engine.sql;

import com.google.common.base.Suppliers;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.catalog.Names;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.schema.lookup.Lookup;
import org.apache.calcite.schema.lookup.Named;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * Shows a catalog to Calcite for one statement. Each table is read when it is first named, and stays as it was then.
 * Calcite would trust keys and NOT NULL, so it is told of neither.
 */
final class StatementTables implements Lookup<Table> {
    private static final CalciteConnectionConfig ANY_LETTER_CASE =
            CalciteConnectionConfig.DEFAULT.set(CalciteConnectionProperty.CASE_SENSITIVE, "false");

    private static final String QUALIFIED = "$schema.";

    private final Catalog catalog;
    private final Supplier<List<String>> names;
    private final Map<String, CalciteTable> used = new LinkedHashMap<>();
    private final Map<String, String> spellings = new LinkedHashMap<>();

    StatementTables(Catalog catalog) {
        this.catalog = catalog;
        this.names = Suppliers.memoize(catalog::namesOnOffer);
    }

    CalciteCatalogReader reader(RelDataTypeFactory types) {
        AbstractSchema schema = new AbstractSchema() {
            @Override
            public Lookup<Table> tables() {
                return StatementTables.this;
            }
        };
        CalciteSchema root = CalciteSchema.createRootSchema(false, false, "", schema);
        return new CalciteCatalogReader(root, new NameMatcher(), List.of(List.of()), types, ANY_LETTER_CASE) {
            @Override
            public @Nullable RelDataType getNamedType(SqlIdentifier name) {
                return ColumnType.named(name.toString())
                        .map(type -> type.toRelDataType(types))
                        .orElse(null);
            }
        };
    }

    /** The tables that the statement has named, in that order. */
    List<CatalogTable> used() {
        return used.values().stream().map(CalciteTable::table).toList();
    }

    /** A table of a FROM clause without its schema, under a name that no WITH query has. */
    SqlNode unqualified(SqlIdentifier table) {
        String name = catalog.nameIn(table.names.getFirst(), table.names.getLast())
                .orElseThrow(
                        () -> SqlErrors.at(table, Names.unknown("table", String.join(".", table.names), allNames())));
        spellings.put(QUALIFIED + name, name);
        return new SqlIdentifier(QUALIFIED + name, table.getParserPosition());
    }

    List<String> allNames() {
        return names.get();
    }

    @Override
    public @Nullable Table get(String name) {
        return used.computeIfAbsent(
                name, _ -> catalog.table(name).map(CalciteTable::new).orElse(null));
    }

    /** The exact name is tried first, which spares listing a large catalog. */
    @Override
    public @Nullable Named<Table> getIgnoreCase(String written) {
        String name = spellings.computeIfAbsent(
                written,
                _ -> get(written) != null ? written : catalog.find(written).orElse(written));
        Table table = get(name);
        return table == null ? null : new Named<>(name, table);
    }

    @Override
    public Set<String> getNames(LikePattern pattern) {
        Set<String> matching = new HashSet<>(allNames());
        matching.removeIf(name -> !pattern.matcher().apply(name));
        return matching;
    }
}
