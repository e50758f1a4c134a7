package dev.reckon.engine.rollup.spec;

import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.rollup.level.Definition;
import dev.reckon.engine.rollup.level.Level;
import dev.reckon.engine.rollup.level.MergeType;
import dev.reckon.engine.rollup.level.TimeAxis;
import dev.reckon.engine.rollup.spec.RollupSpec.LevelSpec;
import dev.reckon.engine.rollup.spec.RollupSpec.Parameter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Works out what a spec means for a table's columns, and refuses what cannot be built. */
public final class Definer {
    /** Pinot orders levels by their buckets alone. */
    private static final Comparator<LevelSpec> FINEST_FIRST = Comparator.comparing(LevelSpec::bucket)
            .thenComparing(level -> Objects.requireNonNullElse(level.round(), Duration.ZERO));

    private final Roles roles;
    private final @Nullable TimeAxis time;
    private final List<Level> levels = new ArrayList<>();
    // What a level has lost, no level above it has.
    private final Set<String> erased = new HashSet<>();
    private final Map<Roles.Metric, Integer> sizes = new HashMap<>();

    private Definer(Roles roles, @Nullable TimeAxis time) {
        this.roles = roles;
        this.time = time;
    }

    /**
     * The definition of a spec over a table.
     *
     * @param unitOf tells what a column of numbers counts, where the spec does not
     * @throws ReckonException if they do not fit
     */
    public static Definition define(RollupSpec spec, CatalogTable table, Function<Column, TimeUnit> unitOf) {
        Roles roles =
                new Roles(spec, table, spec.levels().stream().anyMatch(level -> level.merge() == MergeType.ROLLUP));
        if (roles.inputs().isEmpty()) {
            throw new ReckonException("The spec has no time column, no dimension and no metric");
        }
        Column time = roles.time();
        Definer definer = new Definer(roles, time == null ? null : axis(time, spec.timeUnit(), unitOf));
        for (LevelSpec level : spec.levels().stream().sorted(FINEST_FIRST).toList()) {
            try {
                definer.levels.add(definer.level(level));
            } catch (ReckonException e) {
                throw new ReckonException("In level " + level.name() + ": " + e.getMessage(), e);
            }
        }
        return new Definition(
                Objects.requireNonNullElse(spec.name(), table.name()),
                table.name(),
                roles.inputs(),
                definer.time,
                List.copyOf(definer.levels));
    }

    private static TimeAxis axis(Column time, @Nullable TimeUnit written, Function<Column, TimeUnit> unitOf) {
        TimeUnit unit = switch (time.type().name()) {
            case TIMESTAMP -> TimeUnit.MICROSECONDS;
            case DATE -> TimeUnit.DAYS;
            case INTEGER, BIGINT -> written != null ? written : unitOf.apply(time);
            default ->
                throw new ReckonException(
                        "The time column '%s' is %s, but must be a TIMESTAMP, a DATE, or an INTEGER or BIGINT since 1970"
                                .formatted(time.name(), time.type()));
        };
        return new TimeAxis(time.name(), time.type(), unit);
    }

    private Level level(LevelSpec spec) {
        if (levels.stream().anyMatch(level -> level.name().equalsIgnoreCase(spec.name()))) {
            throw new ReckonException("Another level has this name");
        }
        long grain = grain(spec.round());
        int base = base(spec, grain);
        Level below = base == Level.NONE ? null : levels.get(base);
        boolean aggregated = spec.merge() == MergeType.ROLLUP || (below != null && below.aggregated());
        spec.erased().forEach(this::erase);
        Map<Roles.Metric, Integer> asked = sizes(spec.parameters());
        LevelColumns layout =
                new LevelColumns(roles, aggregated, erased, metric -> aggregated ? size(metric, asked) : 0);
        // Rounded times must not straddle two buckets, which Pinot allows.
        long bucket = time == null ? 1 : Math.ceilDiv(Math.max(1, time.ticks(spec.bucket())), grain) * grain;
        return new Level(
                spec.name(),
                spec.merge(),
                base,
                grain,
                bucket,
                spec.buffer(),
                aggregated,
                spec.merge() == MergeType.DEDUP || (below != null && below.deduplicated()),
                List.copyOf(layout.columns),
                layout.visible,
                List.copyOf(layout.dimensions),
                List.copyOf(layout.metrics),
                layout.rowCount);
    }

    private long grain(@Nullable Duration round) {
        if (round == null) {
            return levels.isEmpty() ? 1 : levels.getLast().grain();
        }
        if (time == null) {
            throw new ReckonException("roundBucketTimePeriod needs a time column. Add \"timeColumn\".");
        }
        long ticks = time.ticks(round);
        if (ticks == 0 && time.period(1).toSeconds() % round.toSeconds() == 0) {
            return 1;
        }
        if (!time.period(ticks).equals(round)) {
            throw new ReckonException("roundBucketTimePeriod must be whole %s, as those are what '%s' holds"
                    .formatted(Names.key(time.unit().name()), time.column()));
        }
        return ticks;
    }

    /** Weeks do not add up to 30 days, so such a rollup goes back to a level that does, or to the source. */
    private int base(LevelSpec spec, long grain) {
        int base = levels.size() - 1;
        for (; base != Level.NONE && grain % levels.get(base).grain() != 0; base--) {
            Level skipped = levels.get(base);
            if (spec.merge() != MergeType.ROLLUP || skipped.merge() == MergeType.DEDUP) {
                throw new ReckonException(
                        "roundBucketTimePeriod must be a multiple of that of level " + skipped.name());
            }
        }
        return base;
    }

    private void erase(String written) {
        List<String> names = roles.dimensions().stream().map(Column::name).toList();
        erased.add(Names.find(written, names)
                .orElseThrow(() -> new ReckonException(Names.unknown("dimension", written, names))));
    }

    private Map<Roles.Metric, Integer> sizes(List<Parameter> parameters) {
        List<String> names = roles.metrics().stream().map(Roles.Metric::name).toList();
        Map<Roles.Metric, Integer> asked = new HashMap<>();
        for (Parameter parameter : parameters) {
            String name = Names.find(parameter.metric(), names)
                    .orElseThrow(() -> new ReckonException(Names.unknown("metric", parameter.metric(), names)));
            Roles.Metric metric = roles.metrics().get(names.indexOf(name));
            SketchSizes.of(metric, parameter)
                    .ifPresent(size -> asked.put(metric, TaskKeys.once(asked.get(metric), size)));
        }
        return asked;
    }

    /** Merging makes no sketch more accurate, so a size is at most that of the level below, which is also its default. */
    private int size(Roles.Metric metric, Map<Roles.Metric, Integer> asked) {
        if (!metric.aggregation().isSketch()) {
            return 0;
        }
        int unasked = sizes.getOrDefault(
                metric, metric.aggregation().family().byDefault().size());
        return sizes.merge(metric, asked.getOrDefault(metric, unasked), Math::min);
    }
}
