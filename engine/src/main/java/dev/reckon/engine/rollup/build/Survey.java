package dev.reckon.engine.rollup.build;

import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Lists;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import dev.reckon.engine.backend.Backend;
import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.rollup.level.TimeAxis;
import dev.reckon.engine.rollup.level.TimeSet;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Reads a table's time column, to learn which times its files hold. */
public record Survey(Backend backend) {
    private static final int FILES_AT_ONCE = 32;

    /** Keeps a manifest small. The price is that a change to such a file rebuilds some buckets that it never fed. */
    private static final int RANGES_OF_A_FILE = 256;

    /** Each of the units that times are counted in is a thousandth of the last, so only one lands in between. */
    private static final Instant EARLIEST_LIKELY = Instant.parse("1980-01-01T00:00:00Z");

    private static final Instant LATEST_LIKELY = Instant.parse("2200-01-01T00:00:00Z");

    /** How many rows there are, and the times from their first to their last. */
    record Span(long rows, TimeSet times) {}

    /** The unit in which the latest of a column's numbers is a time of our age, if there is one. */
    public Optional<TimeUnit> likelyUnit(CatalogTable table, Column numbers) {
        TimeSet times = span(table, new TimeAxis(numbers.name(), numbers.type(), TimeUnit.SECONDS))
                .times();
        if (times.ranges().isEmpty()) {
            return Optional.empty();
        }
        long latest = TimeSet.endOf(times.ranges().span());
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
                    rows,
                    new TimeSet(
                            TimeSet.between(first, last).ranges(),
                            !row.getFirst().equals(row.get(1))));
        }
        return new Span(rows, TimeSet.NULL);
    }

    /** For each file, the buckets of so many ticks in which it has rows. */
    Map<String, TimeSet> buckets(SourceTable table, List<String> files, @Nullable TimeAxis time, long bucket) {
        Map<String, TimeSet> fed = new HashMap<>();
        for (List<String> some : Lists.partition(files, FILES_AT_ONCE)) {
            List<TimeSet> times =
                    time == null ? Collections.nCopies(some.size(), TimeSet.NULL) : read(table, some, time, bucket);
            IntStream.range(0, some.size()).forEach(i -> fed.put(some.get(i), times.get(i)));
        }
        return fed;
    }

    private List<TimeSet> read(SourceTable table, List<String> files, TimeAxis time, long bucket) {
        List<RangeSet<Long>> ranges = Stream.<RangeSet<Long>>generate(TreeRangeSet::create)
                .limit(files.size())
                .toList();
        boolean[] nulls = new boolean[files.size()];
        RelOptCluster cluster = Plan.newCluster();
        Plan all = Plan.unionOf(IntStream.range(0, files.size())
                .mapToObj(i -> groups(table.scan(cluster, List.of(files.get(i))), i, time, bucket))
                .toList());
        try (Rows rows = backend.run(all.rel())) {
            while (rows.next()) {
                int file = (Integer) Objects.requireNonNull(rows.get(0));
                if (rows.get(1) instanceof Long first && rows.get(2) instanceof Long last) {
                    ranges.get(file)
                            .addAll(TimeSet.between(first, last)
                                    .inWholeBuckets(bucket)
                                    .ranges());
                } else if (Boolean.TRUE.equals(rows.get(3))) {
                    nulls[file] = true;
                } else {
                    throw new ReckonException("%s: '%s' has an infinite time, which lies in no bucket"
                            .formatted(files.get(file), time.column()));
                }
            }
        }
        return IntStream.range(0, files.size())
                .mapToObj(i ->
                        new TimeSet(ImmutableRangeSet.copyOf(ranges.get(i)), nulls[i]).inFewRanges(RANGES_OF_A_FILE))
                .toList();
    }

    /**
     * The file's number, the first and last tick of a group, and whether its times are NULL. Division rounds toward
     * 1970, so a group may reach into a second bucket, but it takes half as long as rounding down.
     */
    private static Plan groups(Plan scan, int number, TimeAxis time, long bucket) {
        RexBuilder rex = scan.rex();
        RexNode column = scan.field(time.column());
        RexNode length = rex.makeBigintLiteral(BigDecimal.valueOf(bucket));
        Grouping groups =
                new Grouping(scan, List.of(rex.makeCall(SqlStdOperatorTable.DIVIDE, time.ticks(rex, column), length)));
        int first = groups.add(SqlStdOperatorTable.MIN, column);
        int last = groups.add(SqlStdOperatorTable.MAX, column);
        Plan spans = groups.plan();
        return spans.project(List.of(
                rex.makeExactLiteral(BigDecimal.valueOf(number)),
                time.ticks(rex, spans.field(first)),
                time.ticks(rex, spans.field(last)),
                rex.makeCall(SqlStdOperatorTable.IS_NULL, spans.field(last))));
    }
}
