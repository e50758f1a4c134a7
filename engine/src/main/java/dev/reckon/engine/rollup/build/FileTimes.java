package dev.reckon.engine.rollup.build;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.reckon.engine.analyze.read.Bundle;
import dev.reckon.engine.backend.duckdb.DuckDbBackend;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.DeclaredKeys;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.rollup.level.Buckets;
import dev.reckon.engine.rollup.level.TimeAxis;
import dev.reckon.optimizer.interpret.range.Limits;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.rollup.TimeRanges;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Finds the buckets, of so many ticks, in which each file has rows. */
record FileTimes(Survey survey, TimeAxis time, long bucket) {
    private static final int SCANS_OF_A_PLAN = 32;

    /** Keeps a manifest small. The price is that a change to such a file rebuilds some buckets that it never fed. */
    private static final int RANGES_OF_A_FILE = 256;

    /** The rows of one file in about one bucket. A time that is NULL or infinite has no tick. */
    private record Group(
            int file, @Nullable Object firstTick, @Nullable Object lastTick, boolean isNull) {}

    /** What is read of a bundle. */
    private record Numbered(String name, List<Column> columns, DeclaredKeys declaredKeys) implements CatalogTable {}

    /** A scan costs far more than a small file's rows do, so such files share one. The back end reads the others. */
    Map<String, ValueSet> of(SourceTable table, List<String> files) {
        Map<String, ValueSet> times = new HashMap<>();
        List<Bundle> bundles = table.bundles(files);
        Streams.forEachPair(
                bundles.stream(),
                bundles.parallelStream().map(this::read).toList().stream(),
                (bundle, groups) -> collect(Lists.transform(bundle.files(), DataFile::name), groups, times));
        List<String> others =
                files.stream().filter(file -> !times.containsKey(file)).toList();
        for (List<String> some : Lists.partition(others, SCANS_OF_A_PLAN)) {
            collect(some, read(table, some), times);
        }
        return times;
    }

    private List<Group> read(Bundle bundle) {
        FileTable table = bundle.table();
        List<Column> columns = List.of(new Column(time.column(), time.type(), false), whole(FileTable.FILE_NUMBER));
        Plan scan = Plan.scan(Plan.newCluster(), new Numbered(table.name(), columns, DeclaredKeys.NONE));
        String groups = DuckDbBackend.relation(
                groups(scan, scan.field(FileTable.FILE_NUMBER)).rel(),
                List.of(),
                _ -> table.duckDbNumberedScan(bundle.files()),
                Stream.of("file", "first", "last", "null").map(FileTimes::whole).toList());
        return survey.duckDb()
                .query(
                        "FROM " + groups,
                        row -> new Group(
                                ((Number) row.getObject(1)).intValue(),
                                row.getObject(2),
                                row.getObject(3),
                                row.getBoolean(4)));
    }

    private List<Group> read(SourceTable table, List<String> files) {
        RelOptCluster cluster = Plan.newCluster();
        Plan all = Plan.unionOf(IntStream.range(0, files.size())
                .mapToObj(i -> groups(
                        table.scan(cluster, List.of(files.get(i))),
                        cluster.getRexBuilder().makeExactLiteral(BigDecimal.valueOf(i))))
                .toList());
        return Lists.transform(
                survey.backend().run(all.rel()).toList(),
                row -> new Group(
                        (Integer) Objects.requireNonNull(row.get(0)),
                        row.get(1),
                        row.get(2),
                        Boolean.TRUE.equals(row.get(3))));
    }

    private void collect(List<String> files, List<Group> groups, Map<String, ValueSet> times) {
        ListMultimap<Integer, ValueSet> found = ArrayListMultimap.create();
        for (Group group : groups) {
            if (group.firstTick instanceof Long first && group.lastTick instanceof Long last) {
                found.put(group.file, Limits.longs(first, last));
            } else if (group.isNull) {
                found.put(group.file, ValueSet.NULL);
            } else {
                throw new ReckonException("%s: '%s' has an infinite time, which lies in no bucket"
                        .formatted(files.get(group.file), time.column()));
            }
        }
        for (int i = 0; i < files.size(); i++) {
            ValueSet buckets = new Buckets(bucket).around(ValueSet.union(found.get(i)));
            times.put(files.get(i), TimeRanges.fewer(buckets, RANGES_OF_A_FILE));
        }
    }

    /**
     * A row for each {@link Group}. Division rounds toward 1970, so a group may reach into a second bucket, but it takes
     * half as long as rounding down.
     *
     * @param file a literal, or a field of the scan
     */
    private Plan groups(Plan scan, RexNode file) {
        RexBuilder rex = scan.rex();
        RexNode column = scan.field(time.column());
        RexNode length = rex.makeBigintLiteral(BigDecimal.valueOf(bucket));
        RexNode number = rex.makeCall(SqlStdOperatorTable.DIVIDE, time.ticks(rex, column), length);
        boolean oneFile = file instanceof RexLiteral;
        Grouping groups = new Grouping(scan, oneFile ? List.of(number) : List.of(file, number));
        int first = groups.add(SqlStdOperatorTable.MIN, column);
        int last = groups.add(SqlStdOperatorTable.MAX, column);
        Plan spans = groups.plan();
        return spans.project(List.of(
                oneFile ? file : spans.field(0),
                time.ticks(rex, spans.field(first)),
                time.ticks(rex, spans.field(last)),
                rex.makeCall(SqlStdOperatorTable.IS_NULL, spans.field(last))));
    }

    private static Column whole(String name) {
        return new Column(name, ColumnType.of(SqlTypeName.BIGINT), false);
    }
}
