package dev.reckon.spark.catalog;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Predicate;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.AbstractPartialFunction;

/** Gives Spark a list of files that was made beforehand. */
record FixedFiles(StructType partitionSchema, List<FileSet.File> files) implements FileIndex {
    private static final int ROOTS_SHOWN = 8;

    /** Spark does not apply the filters on partition columns again. */
    @Override
    public Seq<PartitionDirectory> listFiles(Seq<Expression> partitionFilters, Seq<Expression> dataFilters) {
        Map<List<@Nullable Object>, List<FileStatus>> byPartition = new LinkedHashMap<>();
        files.forEach(file -> byPartition
                .computeIfAbsent(file.partitionValues(), _ -> new ArrayList<>())
                .add(file.status()));
        List<BasePredicate> filters = CollectionConverters.asJava(partitionFilters).stream()
                .map(this::bind)
                .toList();
        return CollectionConverters.asScala(byPartition.entrySet().stream()
                        .map(partition -> PartitionDirectory.apply(
                                rowOf(partition.getKey()), partition.getValue().toArray(FileStatus[]::new)))
                        .filter(partition -> filters.stream().allMatch(filter -> filter.eval(partition.values())))
                        .toList())
                .toList();
    }

    /** Spark only shows them in plans. */
    @Override
    public Seq<Path> rootPaths() {
        return CollectionConverters.asScala(files.stream()
                        .map(file -> file.status().getPath().getParent())
                        .distinct()
                        .limit(ROOTS_SHOWN)
                        .toList())
                .toList();
    }

    @Override
    public String[] inputFiles() {
        return files.stream()
                .map(file -> file.status().getPath().toUri().toString())
                .toArray(String[]::new);
    }

    @Override
    public long sizeInBytes() {
        return files.stream().mapToLong(file -> file.status().getLen()).sum();
    }

    @Override
    public void refresh() {}

    /** Spark hashes a plan often. */
    @Override
    public int hashCode() {
        return files.size();
    }

    @Override
    public String toString() {
        return files.size() + " files";
    }

    private InternalRow rowOf(List<@Nullable Object> values) {
        Object[] row = new Object[values.size()];
        Arrays.setAll(
                row,
                key -> SparkTypes.toCatalyst(
                        values.get(key), partitionSchema.apply(key).dataType()));
        return new GenericInternalRow(row);
    }

    private BasePredicate bind(Expression filter) {
        BasePredicate bound =
                Predicate.createInterpreted(filter.transform(new AbstractPartialFunction<Expression, Expression>() {
                    @Override
                    public boolean isDefinedAt(Expression part) {
                        return part instanceof Attribute;
                    }

                    @Override
                    public Expression apply(Expression attribute) {
                        return new BoundReference(
                                partitionSchema.fieldIndex(((Attribute) attribute).name()), attribute.dataType(), true);
                    }
                }));
        bound.initialize(0);
        return bound;
    }
}
