package dev.reckon.engine.rollup;

import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.rollup.store.CheckedLevel;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;

/**
 * A catalog in which the levels of its rollups can be named too, where no table has the name.
 *
 * @param named is told of each level that is looked up, by its position
 */
record RollupCatalog(Catalog tables, RollupShelf shelf, ObjIntConsumer<OpenRollup> named) implements Catalog {
    @Override
    public String location() {
        return tables.location();
    }

    @Override
    public List<String> tableNames() {
        return tables.tableNames();
    }

    @Override
    public List<String> namesOnOffer() {
        return Stream.concat(
                        tables.namesOnOffer().stream(),
                        shelf.rollups().stream().flatMap(rollup -> rollup.tableNames().stream()))
                .distinct()
                .toList();
    }

    @Override
    public Optional<String> find(String written) {
        return tables.find(written).or(() -> Catalog.super.find(written));
    }

    @Override
    public Optional<String> nameIn(String schema, String table) {
        return tables.nameIn(schema, table);
    }

    @Override
    public Optional<CatalogTable> table(String name) {
        return tables.table(name).or(() -> level(name));
    }

    @Override
    public boolean hasOpaqueTypes() {
        return tables.hasOpaqueTypes();
    }

    private Optional<CatalogTable> level(String name) {
        for (OpenRollup rollup : shelf.rollups()) {
            int position = rollup.tableNames().indexOf(name);
            if (position >= 0) {
                CheckedLevel level = rollup.checked().get(position);
                if (!level.damaged().isEmpty()) {
                    throw new ReckonException(OpenRollup.damage(level));
                }
                named.accept(rollup, position);
                return Optional.of(level.table().visible());
            }
        }
        return Optional.empty();
    }
}
