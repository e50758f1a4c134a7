package dev.reckon.engine.analyze;

import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.stats.TableFacts;
import dev.reckon.stats.vector.Batch;
import java.util.List;
import java.util.function.Consumer;

/** A table in a database. Nothing proves that its rows are unchanged, so what is gathered of it is never a fact. */
public interface StreamedTable extends CatalogTable {
    /** A text that is likely to change when the rows have changed much. The table is then read again. */
    String version();

    /** Gives every row of the columns at these positions, typed as {@code Fields.of} says. */
    void read(List<Integer> columns, Consumer<Batch> sink);

    /** What the database's own constraints prove. */
    default TableFacts enforcedFacts() {
        return TableFacts.NONE;
    }
}
