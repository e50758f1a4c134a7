package dev.reckon.engine.backend.calcite.scalar;

import com.google.common.collect.ImmutableMap;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.core.CorrelationId;

/** The current rows of the queries around a correlated subquery. */
public record Bindings(ImmutableMap<CorrelationId, List<?>> rows) {
    /** Those of the outermost query. */
    public static final Bindings NONE = new Bindings(ImmutableMap.of());

    /** These bindings, with some variables standing for a row. */
    public Bindings with(Collection<CorrelationId> variables, Object[] row) {
        ImmutableMap.Builder<CorrelationId, List<?>> bound = ImmutableMap.builder();
        bound.putAll(rows);
        variables.forEach(variable -> bound.put(variable, Arrays.asList(row)));
        return new Bindings(bound.buildKeepingLast());
    }

    List<?> row(CorrelationId variable) {
        return Objects.requireNonNull(rows.get(variable), variable.getName());
    }
}
