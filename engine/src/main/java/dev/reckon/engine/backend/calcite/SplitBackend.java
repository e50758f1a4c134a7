package dev.reckon.engine.backend.calcite;

import dev.reckon.engine.backend.Backend;
import dev.reckon.engine.backend.Rewrite;
import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.optimizer.sketch.Handover;
import dev.reckon.optimizer.target.Target;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** A back end that lacks sketches, with the in-process engine to run that part of a plan. See {@link Handover}. */
public final class SplitBackend implements Backend {
    private final Backend main;
    private final CalciteBackend inProcess = new CalciteBackend();

    /** Closing it closes the main back end. */
    public SplitBackend(Backend main) {
        this.main = main;
    }

    @Override
    public Target target() {
        return main.target();
    }

    @Override
    public Rows run(RelNode plan, List<? extends @Nullable Object> parameters) {
        Handover handover = new Handover(target());
        return handover.obstacle(plan).isEmpty()
                ? main.run(plan, parameters)
                : inProcess.run(plan, parameters, new Delegation(main, handover, parameters));
    }

    @Override
    public boolean export(RelNode plan, Path folder, int rowsOfAFile) {
        return new Handover(target()).obstacle(plan).isEmpty() && main.export(plan, folder, rowsOfAFile);
    }

    @Override
    public Rewrite rewrite(RelNode plan) {
        Optional<String> obstacle = new Handover(target()).obstacle(plan);
        if (obstacle.isPresent()) {
            throw new ReckonException(
                    "No SQL for %s gives this plan, as it lacks %s. Run the query with Reckon, which does that part itself."
                            .formatted(target().name(), obstacle.get()));
        }
        return main.rewrite(plan);
    }

    @Override
    public void close() {
        try (inProcess) {
            main.close();
        }
    }
}
