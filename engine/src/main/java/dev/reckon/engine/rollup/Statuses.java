package dev.reckon.engine.rollup;

import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.rollup.RollupStatus.LevelStatus;
import dev.reckon.engine.rollup.build.Refresh;
import dev.reckon.engine.rollup.level.Definition;
import dev.reckon.engine.rollup.level.Level;
import dev.reckon.engine.rollup.level.TimeAxis;
import dev.reckon.engine.rollup.store.CheckedLevel;
import dev.reckon.engine.rollup.store.Manifest;
import dev.reckon.engine.rollup.store.Part;
import dev.reckon.optimizer.interpret.range.ValueSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** Tells of a manifest in the user's terms. */
final class Statuses {
    private Statuses() {}

    static RollupStatus of(Refresh.Outcome built) {
        return of(built.manifest(), built.filesRead(), built.buckets()::get, _ -> true);
    }

    /** The status of a rollup whose source has changed at these times. */
    static RollupStatus of(OpenRollup rollup, ValueSet stale) {
        List<CheckedLevel> levels = rollup.checked();
        return of(
                rollup.manifest(),
                0,
                _ -> 0,
                i -> levels.get(i).damaged().isEmpty()
                        && !levels.get(i).covered().intersects(stale));
    }

    private static RollupStatus of(Manifest manifest, int filesRead, IntToLongFunction built, IntPredicate current) {
        Definition definition = manifest.definition();
        TimeAxis time = definition.time();
        Level finest = definition.levels().getFirst();
        List<String> names = finest.columns().stream().map(Column::name).toList();
        Map<String, String> metrics = new LinkedHashMap<>();
        finest.metrics()
                .forEach(metric -> metrics.put(
                        names.get(metric.value()), metric.aggregation().toString()));
        List<LevelStatus> levels = IntStream.range(0, manifest.levels().size())
                .mapToObj(i -> {
                    Level level = definition.levels().get(i);
                    List<Part> parts = manifest.levels().get(i).parts();
                    return new LevelStatus(
                            definition.tableName(level),
                            level.merge().toString(),
                            parts.stream().mapToLong(Part::rows).sum(),
                            parts.stream().mapToLong(Part::bytes).sum(),
                            built.applyAsLong(i),
                            current.test(i));
                })
                .toList();
        return new RollupStatus(
                definition.name(),
                definition.table(),
                time == null ? null : time.column(),
                names.subList(time == null ? 0 : 1, finest.visible() - metrics.size()),
                metrics,
                levels,
                manifest.sources().size(),
                filesRead);
    }
}
