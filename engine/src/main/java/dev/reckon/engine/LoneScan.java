package dev.reckon.engine;

import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.rules.plan.PlanSearch;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;

/**
 * A query that reads one table once. On an engine that picks its own operators, it leaves no choice for estimates to
 * make, and gathering facts takes longer than the scan that they might shorten.
 */
final class LoneScan {
    private static final long FEW_BYTES = 1 << 23;
    private static final long FEW_COLUMNS_IN_ALL_FILES = 500;

    private LoneScan() {}

    static boolean is(RelNode query) {
        RelNode node = query;
        while (node.getInputs().size() == 1 && !PlanSearch.hasSubquery(node)) {
            node = node.getInput(0);
        }
        return node instanceof TableScan;
    }

    /** Whether a table is analyzed in a moment, so that even such a query may as well do it for those to come. */
    static boolean isQuickToAnalyze(CatalogTable table) {
        return table instanceof FileTable stored
                && (long) stored.files().size() * stored.columns().size() <= FEW_COLUMNS_IN_ALL_FILES
                && stored.files().stream()
                                .mapToLong(file -> file.fingerprint().size())
                                .sum()
                        <= FEW_BYTES;
    }
}
