package dev.reckon.engine.backend;

import dev.reckon.engine.analyze.read.BatchCursor;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** A back end that can also hand out a plan's rows as vectors, with no object for each value. */
public interface BatchBackend extends Backend {
    /** Starts the plan each time it is asked, or is empty if some column has no good form as a vector. */
    Optional<Supplier<BatchCursor>> batches(RelNode plan, List<? extends @Nullable Object> parameters);
}
