package dev.reckon.engine.backend;

import java.util.List;

/**
 * A plan as an engine's own SQL.
 *
 * @param setup the {@code SET} statements that make the engine keep the plan, without semicolons
 * @param sql the query
 */
public record Rewrite(List<String> setup, String sql) {
    /** Copies the statements. */
    public Rewrite {
        setup = List.copyOf(setup);
    }
}
