package dev.reckon.engine.backend;

import dev.reckon.optimizer.target.Target;
import java.nio.file.Path;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * An engine that runs plans over one catalog's tables. It takes any plan made for its {@link #target()}, and any
 * logical plan that was never optimized. One back end serves many threads.
 */
public interface Backend extends AutoCloseable {
    /** What the optimizer needs to know of the engine. */
    Target target();

    /**
     * A plan's rows. The work starts with the first call of {@link Rows#next()}, so the caller holds something to
     * cancel before anything slow happens.
     *
     * @param parameters the values of the plan's {@code ?} marks by index, of the classes that {@link Rows} lists
     */
    Rows run(RelNode plan, List<? extends @Nullable Object> parameters);

    /** The rows of a plan without parameters. */
    default Rows run(RelNode plan) {
        return run(plan, List.of());
    }

    /**
     * Writes a plan's rows as Parquet files in a new folder, if the engine can do that by itself, and says whether it
     * did. Columns have the names of the plan's fields. If the rows are sorted, each file should hold one stretch.
     *
     * @param rowsOfAFile about how many rows make a file full
     */
    default boolean export(RelNode plan, Path folder, int rowsOfAFile) {
        return false;
    }

    /**
     * What to run on the engine, over tables of the catalog's bare names, to get this plan. The text outlives the
     * files, so the plan must have been made without facts from data. An engine that takes no SQL refuses.
     */
    Rewrite rewrite(RelNode plan);

    @Override
    default void close() {}
}
