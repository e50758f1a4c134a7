package dev.reckon.engine.layout;

import dev.reckon.engine.backend.calcite.value.Datums;
import dev.reckon.engine.backend.calcite.value.Order;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.sql.ReckonTypeFactory;
import dev.reckon.optimizer.physical.Partitioning;
import dev.reckon.optimizer.physical.PhysicalProperties;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.util.ImmutableBitSet;

/** A table whose files were found to hold one bucket each. Its order may still not be as declared. */
final class VerifiedLayout {
    /** A file that has rows, with the datums of its partition. */
    private record Run(DataFile file, FileCheck check, Object[] partition) {}

    private static final Comparator<Run> BY_PARTITION =
            (a, b) -> Arrays.compare(a.partition, b.partition, Order::compare);

    private final FileTable table;
    private final Layout layout;
    private final Map<String, Run> runs = new HashMap<>();

    /**
     * From a check of each of the table's files.
     *
     * @throws ReckonException if a file holds rows of several buckets
     */
    VerifiedLayout(FileTable table, Layout layout, List<FileCheck> checks) {
        this.table = table;
        this.layout = layout;
        RelDataTypeFactory factory = new ReckonTypeFactory();
        List<RelDataType> types = table.partitionColumns().stream()
                .map(column -> table.columns().get(column).type().toRelDataType(factory))
                .toList();
        for (int i = 0; i < checks.size(); i++) {
            DataFile file = table.files().get(i);
            if (checks.get(i).bucket() == FileCheck.MIXED) {
                throw new ReckonException(
                        "%s has rows of more than one of %s".formatted(file.name(), layout.bucketing()));
            }
            Object[] partition = new Object[types.size()];
            Arrays.setAll(partition, key -> Datums.of(file.partitionValues().get(key), types.get(key)));
            if (checks.get(i).bucket() != FileCheck.EMPTY) {
                runs.put(file.name(), new Run(file, checks.get(i), partition));
            }
        }
    }

    /** Some of the table's files by bucket, each bucket's in the order of their partitions. */
    List<List<DataFile>> buckets(List<DataFile> files) {
        return byBucket(files).stream()
                .map(bucket -> bucket.stream().map(Run::file).toList())
                .toList();
    }

    /** How the rows of some files arrive when they are read as {@link #buckets} has them. */
    PhysicalProperties properties(List<DataFile> files) {
        List<Run> read = runsOf(files).toList();
        List<RelFieldCollation> order = new ArrayList<>();
        ImmutableBitSet.Builder constants = ImmutableBitSet.builder();
        for (int column : table.partitionColumns()) {
            int key = order.size();
            order.add(new RelFieldCollation(column));
            if (read.stream().allMatch(run -> Order.compare(run.partition[key], read.getFirst().partition[key]) == 0)) {
                constants.set(column);
            }
        }
        if (disorder(files).isEmpty()) {
            order.addAll(layout.sortedBy());
        }
        Partitioning partitioning = layout.bucketedBy().isEmpty()
                ? Partitioning.SINGLE
                : new Partitioning.Hashed(layout.bucketedBy(), layout.bucketing());
        return new PhysicalProperties(partitioning, order, constants.build(), List.of());
    }

    /** The first columns by which each of some files ascends with its NULLs first, or with none to place. */
    List<Integer> ascendingKeys(List<DataFile> files) {
        if (!runsOf(files).allMatch(run -> run.check.sorted())) {
            return List.of();
        }
        boolean nulls = runsOf(files).anyMatch(run -> run.check.nullKeys());
        return layout.sortedBy().stream()
                .takeWhile(key -> !key.direction.isDescending()
                        && (!nulls || key.nullDirection == RelFieldCollation.NullDirection.FIRST))
                .map(RelFieldCollation::getFieldIndex)
                .toList();
    }

    /** Why some files do not give one sorted run for each bucket of each partition, if they do not. */
    Optional<String> disorder(List<DataFile> files) {
        for (List<Run> bucket : layout.sortedBy().isEmpty() ? List.<List<Run>>of() : byBucket(files)) {
            for (int i = 0; i < bucket.size(); i++) {
                Run run = bucket.get(i);
                if (!run.check.sorted()) {
                    return Optional.of(run.file.name() + " is not in the order of " + Layout.SORTED_BY);
                }
                if (i > 0 && BY_PARTITION.compare(bucket.get(i - 1), run) == 0) {
                    return Optional.of("%s and %s are two sorted runs of one bucket"
                            .formatted(bucket.get(i - 1).file.name(), run.file.name()));
                }
            }
        }
        return Optional.empty();
    }

    private List<List<Run>> byBucket(List<DataFile> files) {
        List<List<Run>> buckets = Stream.<List<Run>>generate(ArrayList::new)
                .limit(layout.bucketing().count())
                .toList();
        runsOf(files)
                .sorted(BY_PARTITION)
                .forEachOrdered(run -> buckets.get(run.check.bucket()).add(run));
        return buckets;
    }

    private Stream<Run> runsOf(List<DataFile> files) {
        return files.stream().map(file -> runs.get(file.name())).filter(Objects::nonNull);
    }
}
