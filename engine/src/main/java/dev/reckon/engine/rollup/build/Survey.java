package dev.reckon.engine.rollup.build;

import com.google.common.collect.Maps;
import dev.reckon.engine.backend.Backend;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.rollup.level.TimeAxis;
import dev.reckon.optimizer.interpret.range.Limits;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.rollup.TimeRanges;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Reads a table's time column, to learn which times its files hold. */
public record Survey(Backend backend, EmbeddedDuckDb duckDb) {
    /** Each of the units that times are counted in is a thousandth of the last, so only one lands in between. */
    private static final Instant EARLIEST_LIKELY = Instant.parse("1980-01-01T00:00:00Z");

    private static final Instant LATEST_LIKELY = Instant.parse("2200-01-01T00:00:00Z");

    /** How many rows there are, and the times from their first to their last. */
    record Span(long rows, ValueSet times) {}

    /** The unit in which the latest of a column's numbers is a time of our age, if there is one. */
    public Optional<TimeUnit> likelyUnit(CatalogTable table, Column numbers) {
        ValueSet times = span(table, new TimeAxis(numbers.name(), numbers.type(), TimeUnit.SECONDS))
                .times();
        if (!times.hasValues()) {
            return Optional.empty();
        }
        long latest = TimeRanges.spans(times).getLast().last();
        return Stream.of(TimeUnit.SECONDS, TimeUnit.MILLISECONDS, TimeUnit.MICROSECONDS, TimeUnit.NANOSECONDS)
                .filter(unit -> unit.toSeconds(latest) > EARLIEST_LIKELY.getEpochSecond()
                        && unit.toSeconds(latest) < LATEST_LIKELY.getEpochSecond())
                .findFirst();
    }

    Span span(CatalogTable table, @Nullable TimeAxis time) {
        Plan scan = Plan.scan(Plan.newCluster(), table);
        Grouping all = new Grouping(scan, List.of());
        all.add(SqlStdOperatorTable.COUNT);
        if (time != null) {
            RexNode ticks = time.ticks(scan.rex(), scan.field(time.column()));
            Stream.of(SqlStdOperatorTable.COUNT, SqlStdOperatorTable.MIN, SqlStdOperatorTable.MAX)
                    .forEach(function -> all.add(function, ticks));
        }
        List<@Nullable Object> row = backend.run(all.plan().rel()).toList().getFirst();
        long rows = (Long) Objects.requireNonNull(row.getFirst());
        if (time != null && row.get(2) instanceof Long first && row.get(3) instanceof Long last) {
            return new Span(
                    rows, Limits.longs(first, last).withNull(!row.getFirst().equals(row.get(1))));
        }
        return new Span(rows, ValueSet.NULL);
    }

    /** For each file, the buckets of so many ticks in which it has rows. */
    Map<String, ValueSet> buckets(SourceTable table, List<String> files, @Nullable TimeAxis time, long bucket) {
        return time == null
                ? Maps.toMap(files, _ -> ValueSet.NULL)
                : new FileTimes(this, time, bucket).of(table, files);
    }
}
