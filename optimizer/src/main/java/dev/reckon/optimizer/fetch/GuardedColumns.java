package dev.reckon.optimizer.fetch;

import dev.reckon.stats.TableEstimates;
import dev.reckon.stats.TableFacts;
import dev.reckon.stats.TableStatistics;
import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A provider may work out a column only when it is read. In this view of its map, one that then fails is unknown. */
final class GuardedColumns<T> extends AbstractMap<String, T> {
    private final Map<String, T> provided;
    private final List<String> names;
    private final Consumer<RuntimeException> failures;

    private GuardedColumns(Map<String, T> provided, List<String> names, Consumer<RuntimeException> failures) {
        this.provided = provided;
        this.names = names;
        this.failures = failures;
    }

    /** The same statistics of a table with these columns, which report a failure instead of throwing it. */
    static TableStatistics in(TableStatistics statistics, List<String> names, Consumer<RuntimeException> failures) {
        TableFacts facts = statistics.facts();
        TableEstimates estimates = statistics.estimates();
        return new TableStatistics(
                new TableFacts(facts.rows(), new GuardedColumns<>(facts.columns(), names, failures), facts.keys()),
                new TableEstimates(
                        estimates.rows(),
                        estimates.bytes(),
                        new GuardedColumns<>(estimates.columns(), names, failures),
                        estimates.declaredKeys(),
                        estimates.origin()));
    }

    @Override
    public @Nullable T get(Object name) {
        try {
            return provided.get(name);
        } catch (RuntimeException failure) {
            failures.accept(failure);
            return null;
        }
    }

    @Override
    public Set<Entry<String, T>> entrySet() {
        Map<String, T> known = new LinkedHashMap<>();
        names.forEach(name -> known.computeIfAbsent(name, this::get));
        return known.entrySet();
    }
}
