package dev.reckon.engine.rollup.offer;

import com.google.common.collect.Multimaps;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.rollup.level.StoredLevel;
import dev.reckon.optimizer.rollup.Rollup;
import dev.reckon.optimizer.rollup.RollupProvider;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;

/**
 * The rollups of one statement's tables, judged against its snapshots of them. A plan that was made with one offer is
 * right for any equal one.
 *
 * @param levels by the name of their source, for each table that has any
 */
public record Offer(Map<String, List<StoredLevel>> levels) {
    /** No rollups. */
    public static final Offer NONE = new Offer(Map.of());

    /** What is stored for these tables now. */
    public static Offer of(List<CatalogTable> tables, Function<CatalogTable, List<StoredLevel>> stored) {
        Map<String, List<StoredLevel>> levels = new HashMap<>();
        for (CatalogTable table : tables) {
            List<StoredLevel> own = stored.apply(table);
            if (!own.isEmpty()) {
                levels.put(table.name(), own);
            }
        }
        return new Offer(levels);
    }

    public boolean isEmpty() {
        return levels.isEmpty();
    }

    /** Whether a table has a rollup here. */
    public boolean covers(CatalogTable table) {
        return levels.containsKey(table.name());
    }

    /** The levels' own tables. */
    public List<CatalogTable> tables() {
        return levels.values().stream()
                .flatMap(List::stream)
                .<CatalogTable>map(StoredLevel::table)
                .toList();
    }

    /**
     * These rollups as the optimizer takes them.
     *
     * @param cluster that of the query
     * @param passedOver is run if the plan reads one of the sources without a rollup
     */
    public RollupProvider provider(RelOptCluster cluster, Runnable passedOver) {
        return isEmpty()
                ? RollupProvider.NONE
                : new RollupProvider() {
                    @Override
                    public List<Rollup> rollupsOf(RelOptTable source) {
                        List<StoredLevel> stored = source.maybeUnwrap(CatalogTable.class)
                                .map(table -> levels.get(table.name()))
                                .orElse(List.of());
                        return Multimaps.index(stored, StoredLevel::time).asMap().values().stream()
                                .map(sameTime ->
                                        new Description(cluster, source.getRowType()).of(List.copyOf(sameTime)))
                                .toList();
                    }

                    @Override
                    public void passedOver(RelOptTable source) {
                        passedOver.run();
                    }
                };
    }
}
