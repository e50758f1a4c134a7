package dev.reckon.engine.rollup.spec;

import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.rollup.level.Aggregation;
import dev.reckon.engine.rollup.spec.RollupSpec.MetricSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Which of a table's columns a spec makes the time, dimensions and metrics. */
final class Roles {
    record Metric(String name, Column source, Aggregation aggregation) {}

    private final RollupSpec spec;
    private final CatalogTable table;
    private final @Nullable Column time;
    private final List<Metric> metrics;
    private final List<Column> dimensions;

    /**
     * @param aggregates whether any level does, so that metrics need a type that their aggregation takes
     */
    Roles(RollupSpec spec, CatalogTable table, boolean aggregates) {
        this.spec = spec;
        this.table = table;
        this.time = spec.timeColumn() == null ? null : column(spec.timeColumn());
        List<Column> listed = Objects.requireNonNullElse(spec.dimensions(), List.<String>of()).stream()
                .map(this::column)
                .filter(column -> !column.equals(time))
                .distinct()
                .toList();
        this.metrics = metrics(listed);
        this.dimensions = spec.dimensions() != null
                ? listed
                : unused(metrics.stream().map(Metric::source).toList());
        Set<String> names = new HashSet<>();
        for (Metric metric : metrics) {
            checkRole(metric);
            if (aggregates) {
                checkType(metric);
            }
            if (!names.add(Names.key(metric.name()))) {
                throw new ReckonException("Two metrics are named '" + metric.name() + "'. Give one another \"name\".");
            }
        }
    }

    @Nullable
    Column time() {
        return time;
    }

    List<Column> dimensions() {
        return dimensions;
    }

    List<Metric> metrics() {
        return metrics;
    }

    /** The columns that are read, each once. */
    List<Column> inputs() {
        return Stream.of(
                        Stream.ofNullable(time),
                        dimensions.stream(),
                        metrics.stream().map(Metric::source))
                .flatMap(columns -> columns)
                .distinct()
                .toList();
    }

    private List<Metric> metrics(List<Column> listedDimensions) {
        List<MetricSpec> wanted = new ArrayList<>(Objects.requireNonNullElse(spec.metrics(), List.of()));
        Map<String, Aggregation> aggregations = new HashMap<>();
        spec.aggregations().forEach((name, aggregation) -> {
            aggregations.put(Names.key(name), TaskKeys.once(aggregations.get(Names.key(name)), aggregation));
            if (wanted.stream().noneMatch(metric -> metric.name().equalsIgnoreCase(name))) {
                checkNoLevelPrefix(name);
                wanted.add(new MetricSpec(name, name));
            }
        });
        List<Metric> found = new ArrayList<>();
        for (MetricSpec metric : wanted) {
            Column source = column(metric.column());
            found.add(new Metric(
                    metric.name().equals(metric.column()) ? source.name() : metric.name(),
                    source,
                    aggregations.getOrDefault(Names.key(metric.name()), Aggregation.SUM)));
        }
        if (spec.metrics() == null) {
            unused(Stream.concat(listedDimensions.stream(), found.stream().map(Metric::source))
                            .toList())
                    .stream()
                    .filter(this::isSummedByDefault)
                    .forEach(column -> found.add(new Metric(column.name(), column, Aggregation.SUM)));
        }
        return found;
    }

    private void checkNoLevelPrefix(String metric) {
        String prefix = metric.substring(0, Math.max(0, metric.indexOf('.')));
        if (spec.levels().stream().anyMatch(level -> level.name().equalsIgnoreCase(prefix))
                && Names.find(metric, table.columnNames()).isEmpty()) {
            throw new ReckonException("A metric has one aggregationType for all levels. Remove '%s.' from '%s'."
                    .formatted(prefix, metric));
        }
    }

    /** A whole number may be an id. As a dimension it costs room, but as a sum it would be lost. */
    private boolean isSummedByDefault(Column column) {
        return isNumber(column)
                && (spec.dimensions() != null
                        || !SqlTypeName.INT_TYPES.contains(column.type().name()));
    }

    private List<Column> unused(List<Column> used) {
        return table.columnNames().stream()
                .map(this::column)
                .filter(column -> !column.equals(time) && !used.contains(column))
                .toList();
    }

    private void checkRole(Metric metric) {
        String what = "'" + metric.name() + "' cannot be aggregated by " + metric.aggregation() + ", as ";
        if (metric.aggregation().isByTime() && time == null) {
            throw new ReckonException(what + "the spec has no time column. Add \"timeColumn\".");
        }
        if (time != null && metric.name().equalsIgnoreCase(time.name())) {
            throw new ReckonException(what + "it is the time column");
        }
        if (dimensions.stream().anyMatch(column -> column.name().equalsIgnoreCase(metric.name()))
                || (metric.aggregation().isByTime() && dimensions.contains(metric.source()))) {
            throw new ReckonException(what + "it is a dimension. List it under \"metrics\" instead.");
        }
    }

    private static void checkType(Metric metric) {
        Column source = metric.source();
        boolean fits = switch (metric.aggregation()) {
            case SUM -> isNumber(source);
            case KLL -> isNumber(source) || source.type().name() == SqlTypeName.VARBINARY;
            default -> true;
        };
        if (!fits) {
            throw new ReckonException("The %s of '%s' needs numbers, but it is %s. Give it another aggregationType."
                    .formatted(metric.aggregation(), source.name(), source.type()));
        }
    }

    private static boolean isNumber(Column column) {
        return SqlTypeName.NUMERIC_TYPES.contains(column.type().name());
    }

    private Column column(String written) {
        List<String> names = table.columnNames();
        String name = Names.find(written, names)
                .orElseThrow(() -> new ReckonException(Names.unknown("column", written, names)));
        return new Column(name, table.columns().get(names.indexOf(name)).type(), false);
    }
}
