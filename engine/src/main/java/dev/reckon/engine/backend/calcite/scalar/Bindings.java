package dev.reckon.engine.backend.calcite.scalar;

import com.google.common.collect.ImmutableMap;
import dev.reckon.engine.error.ReckonException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.core.CorrelationId;

/**
 * What an operator that runs more than once reads from around it.
 *
 * @param rows the current rows of the queries around a correlated subquery
 * @param rounds the rows that each recursive query around it found last
 */
public record Bindings(ImmutableMap<CorrelationId, List<?>> rows, ImmutableMap<String, List<Object[]>> rounds) {
    /** Those of the outermost query. */
    public static final Bindings NONE = new Bindings(ImmutableMap.of(), ImmutableMap.of());

    /** These bindings, with some variables standing for a row. */
    public Bindings with(Collection<CorrelationId> variables, Object[] row) {
        ImmutableMap.Builder<CorrelationId, List<?>> bound = ImmutableMap.builder();
        bound.putAll(rows);
        variables.forEach(variable -> bound.put(variable, Arrays.asList(row)));
        return new Bindings(bound.buildKeepingLast(), rounds);
    }

    /** These bindings, in the next round of a recursive query. */
    public Bindings with(String query, List<Object[]> found) {
        ImmutableMap.Builder<String, List<Object[]>> bound = ImmutableMap.builder();
        return new Bindings(rows, bound.putAll(rounds).put(query, found).buildKeepingLast());
    }

    /** The rows that a recursive query found last. */
    public List<Object[]> lastRound(String query) {
        List<Object[]> found = rounds.get(query);
        if (found == null) {
            throw new ReckonException("The recursive query " + query + " cannot read itself in a subquery");
        }
        return found;
    }

    List<?> row(CorrelationId variable) {
        return Objects.requireNonNull(rows.get(variable), variable.getName());
    }
}
