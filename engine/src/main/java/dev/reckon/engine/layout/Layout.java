package dev.reckon.engine.layout;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import dev.reckon.engine.backend.calcite.value.BucketHash;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.sql.ReckonTypeFactory;
import dev.reckon.optimizer.rel.Bucketing;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelFieldCollation.Direction;
import org.apache.calcite.rel.RelFieldCollation.NullDirection;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.jspecify.annotations.Nullable;

/**
 * What a WITH clause says of a table's files. Columns are given by position.
 *
 * @param bucketing one bucket of no keys for a table that is not bucketed
 * @param sortedBy the order of each file
 */
record Layout(
        List<Integer> partitionedBy, List<Integer> bucketedBy, Bucketing bucketing, List<RelFieldCollation> sortedBy) {
    static final String PARTITIONED_BY = "partitioned_by";
    static final String BUCKETED_BY = "bucketed_by";
    static final String BUCKET_COUNT = "bucket_count";
    static final String SORTED_BY = "sorted_by";
    static final List<String> OPTIONS = List.of(PARTITIONED_BY, BUCKETED_BY, BUCKET_COUNT, SORTED_BY);

    /** An ordered merge has a file of each bucket open. */
    private static final int MAX_BUCKETS = 1024;

    private static final Pattern SORT_KEY =
            Pattern.compile("(?is)(.*?)(?:\\s+(ASC|DESC))?(?:\\s+NULLS\\s+(FIRST|LAST))?\\s*");

    /**
     * Reads the options that are a layout's, and passes over others.
     *
     * @throws ReckonException if they make no sense for these columns
     */
    static Layout of(Map<String, List<String>> options, List<Column> columns) {
        List<String> names = columns.stream().map(Column::name).toList();
        List<Integer> partitionedBy = positions(options.getOrDefault(PARTITIONED_BY, List.of()), names);
        List<Integer> bucketedBy = positions(options.getOrDefault(BUCKETED_BY, List.of()), names);
        List<RelFieldCollation> sortedBy = options.getOrDefault(SORTED_BY, List.of()).stream()
                .map(key -> sortKey(key, names))
                .toList();
        checkOnce(partitionedBy, bucketedBy, BUCKETED_BY, names);
        checkOnce(partitionedBy, RelCollations.ordinals(sortedBy), SORTED_BY, names);
        RelDataTypeFactory types = new ReckonTypeFactory();
        List<String> keyTypes = bucketedBy.stream()
                .map(key -> Bucketing.keyType(columns.get(key).type().toRelDataType(types)))
                .toList();
        int count = bucketCount(options.get(BUCKET_COUNT), !bucketedBy.isEmpty());
        return new Layout(partitionedBy, bucketedBy, new Bucketing(BucketHash.NAME, keyTypes, count), sortedBy);
    }

    /** The bucket of a row that has only some of the table's columns, among them the keys. */
    ToIntFunction<Object[]> bucketOf(List<Integer> columnsRead) {
        return BucketHash.bucketOf(bucketedBy.stream().map(columnsRead::indexOf).toList(), bucketing);
    }

    private static List<Integer> positions(List<String> written, List<String> names) {
        return written.stream().map(name -> position(name, names)).toList();
    }

    private static int position(String written, List<String> names) {
        return names.indexOf(Names.find(written, names)
                .orElseThrow(() -> new ReckonException(Names.unknown("column", written, names))));
    }

    private static RelFieldCollation sortKey(String written, List<String> names) {
        Matcher parts = SORT_KEY.matcher(written);
        if (names.contains(written) || !parts.matches()) {
            return new RelFieldCollation(position(written, names));
        }
        Direction direction = "DESC".equalsIgnoreCase(parts.group(2)) ? Direction.DESCENDING : Direction.ASCENDING;
        NullDirection nulls = parts.group(3) == null
                ? direction.defaultNullDirection()
                : NullDirection.valueOf(parts.group(3).toUpperCase(Locale.ROOT));
        return new RelFieldCollation(position(parts.group(1), names), direction, nulls);
    }

    private static void checkOnce(List<Integer> partitionedBy, List<Integer> keys, String option, List<String> names) {
        Set<Integer> seen = new HashSet<>();
        for (int column : Iterables.concat(partitionedBy, keys)) {
            if (!seen.add(column)) {
                throw new ReckonException("Column %s may appear only once in %s and %s together"
                        .formatted(names.get(column), PARTITIONED_BY, option));
            }
        }
    }

    private static int bucketCount(@Nullable List<String> written, boolean bucketed) {
        if (bucketed != (written != null)) {
            throw new ReckonException("Give both " + BUCKETED_BY + " and " + BUCKET_COUNT + ", or neither");
        }
        Integer count = written == null ? Integer.valueOf(1) : Ints.tryParse(String.join(", ", written));
        if (count == null || count < 1 || count > MAX_BUCKETS) {
            throw new ReckonException(BUCKET_COUNT + " takes an integer from 1 to " + MAX_BUCKETS);
        }
        return count;
    }
}
