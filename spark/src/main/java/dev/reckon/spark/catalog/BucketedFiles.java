package dev.reckon.spark.catalog;

import dev.reckon.engine.backend.calcite.value.BucketHash;
import dev.reckon.engine.catalog.Names;
import dev.reckon.optimizer.physical.Partitioning;
import dev.reckon.optimizer.physical.PhysicalProperties;
import dev.reckon.optimizer.physical.TableLayout;
import dev.reckon.optimizer.rel.Bucketing;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelFieldCollation.Direction;
import org.apache.calcite.rel.RelFieldCollation.NullDirection;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.spark.sql.catalyst.catalog.BucketSpec;
import org.apache.spark.sql.execution.datasources.BucketingUtils;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** A table that Spark's own catalog says is bucketed. Spark takes its word for that, and so does a plan for Spark. */
final class BucketedFiles extends FilesTable implements TableLayout {
    private final BucketSpec buckets;

    BucketedFiles(Definition definition, FileSet fileSet, List<Stamp> stamps) {
        super(definition, fileSet, stamps);
        this.buckets = fileSet.buckets().orElseThrow();
    }

    @Override
    public PhysicalProperties propertiesOf(TableScan scan) {
        List<Integer> keys = unconverted(buckets.bucketColumnNames());
        if (keys.size() < buckets.bucketColumnNames().size()) {
            return PhysicalProperties.unordered(new Partitioning.Scattered(buckets.numBuckets()));
        }
        List<String> keyTypes = keys.stream()
                .map(key -> Bucketing.keyType(
                        scan.getRowType().getFieldList().get(key).getType()))
                .toList();
        List<RelFieldCollation> order = hasOneFileABucket(scan)
                ? unconverted(buckets.sortColumnNames()).stream()
                        .map(key -> new RelFieldCollation(key, Direction.ASCENDING, NullDirection.FIRST))
                        .toList()
                : List.of();
        return new PhysicalProperties(
                new Partitioning.Hashed(keys, new Bucketing(BucketHash.NAME, keyTypes, buckets.numBuckets())),
                order,
                ImmutableBitSet.of(),
                List.of());
    }

    /** The positions of some columns, up to the first that a scan converts, which hashes and sorts differently. */
    private List<Integer> unconverted(Seq<String> names) {
        return CollectionConverters.asJava(names).stream()
                .map(name -> Names.find(name, columnNames())
                        .map(columnNames()::indexOf)
                        .orElse(-1))
                .takeWhile(key -> key >= 0
                        && fileSet()
                                .data()
                                .apply(storedName(key))
                                .dataType()
                                .equals(SparkTypes.of(columns().get(key).type())))
                .toList();
    }

    /** Spark sorts each file, and reads those of a bucket one after another. */
    private boolean hasOneFileABucket(TableScan scan) {
        Set<Object> seen = new HashSet<>();
        return filesOf(scan).stream()
                .allMatch(file -> seen.add(
                        BucketingUtils.getBucketId(file.status().getPath().getName())));
    }
}
