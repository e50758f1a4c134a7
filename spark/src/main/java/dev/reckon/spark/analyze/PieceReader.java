package dev.reckon.spark.analyze;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterators;
import dev.reckon.engine.analyze.read.Fields;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.spark.catalog.FileSet;
import dev.reckon.spark.catalog.FilesTable;
import dev.reckon.spark.catalog.SparkTypes;
import dev.reckon.spark.session.SparkErrors;
import dev.reckon.stats.collect.Piece;
import dev.reckon.stats.summary.Field;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.LongVector;
import java.io.Closeable;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.spark.TaskKilledException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Reads pieces of files on an executor, with the reader that Spark's own queries use.
 *
 * @param types those of all the table's columns
 * @param stored the positions of the columns that are read from the files
 * @param conversions from a row of the files to those columns; none if Spark's batches serve as they are
 * @param numbered whether each row is followed by its position in its file
 */
record PieceReader(
        Function1<PartitionedFile, scala.collection.Iterator<InternalRow>> opener,
        List<ValueType> types,
        List<Integer> stored,
        @Nullable Seq<Expression> conversions,
        boolean numbered)
        implements Serializable {
    /** A reader of some columns. It numbers the rows of each piece from 0 unless it is {@code numbered}. */
    static PieceReader of(FilesTable table, List<Integer> columns, boolean numbered) {
        FileSet files = table.fileSet();
        List<Integer> stored = columns.stream()
                .distinct()
                .filter(column -> !table.partitionColumns().contains(column))
                .toList();
        List<StructField> fields = new ArrayList<>();
        List<Expression> conversions = new ArrayList<>();
        boolean asTheyAre = true;
        for (int column : stored) {
            StructField field = files.data().asNullable().apply(table.storedName(column));
            ColumnType type = table.columns().get(column).type();
            asTheyAre &= SparkTypes.isHeldAs(field.dataType(), type, table.zone());
            conversions.add(
                    SparkTypes.convert(new BoundReference(fields.size(), field.dataType(), true), type, table.zone()));
            fields.add(field);
        }
        if (numbered) {
            conversions.add(new BoundReference(fields.size(), DataTypes.LongType, true));
            fields.add(DataTypes.createStructField(
                    ParquetFileFormat.ROW_INDEX_TEMPORARY_COLUMN_NAME(), DataTypes.LongType, true));
        }
        StructType read = DataTypes.createStructType(fields);
        boolean columnar = asTheyAre && files.format().supportBatch(files.spark(), read);
        return new PieceReader(
                opener(files, read, columnar),
                Fields.of(table).stream().map(Field::type).toList(),
                stored,
                columnar ? null : CollectionConverters.asScala(conversions).toList(),
                numbered);
    }

    private static Function1<PartitionedFile, scala.collection.Iterator<InternalRow>> opener(
            FileSet files, StructType read, boolean columnar) {
        Map<String, String> options = new HashMap<>(files.options());
        options.put(FileFormat.OPTION_RETURNING_BATCH(), Boolean.toString(columnar));
        return files.format()
                .buildReaderWithPartitionValues(
                        files.spark(),
                        files.data().asNullable(),
                        new StructType(),
                        read,
                        CollectionConverters.asScala(List.<Filter>of()).toList(),
                        FileSet.scalaOptions(options),
                        files.configuration());
    }

    /** A piece that has the columns that this reader was made for. */
    Piece open(FilePiece piece) {
        return (columns, sink) -> {
            long[] rows = {0};
            read(piece, batch -> {
                long firstRow = numbered ? ((LongVector) batch.columns().getLast()).values()[0] : rows[0];
                sink.accept(
                        new Batch(
                                batch.size(),
                                columns.stream()
                                        .map(column -> columnOf(batch, column, piece))
                                        .toList()),
                        firstRow);
                rows[0] += batch.size();
            });
            return rows[0];
        };
    }

    private ColumnVector columnOf(Batch batch, int column, FilePiece piece) {
        return piece.constants().containsKey(column)
                ? Batches.constant(types.get(column), piece.constants().get(column), batch.size())
                : batch.column(stored.indexOf(column));
    }

    private void read(FilePiece piece, Consumer<Batch> sink) {
        try {
            scala.collection.Iterator<InternalRow> source = opener.apply(piece.range());
            try (Closeable _ = source instanceof Closeable open ? open : null) {
                decode(CollectionConverters.asJava(source), sink);
            }
        } catch (TaskKilledException e) {
            throw e;
        } catch (Exception e) { // Scala throws checked exceptions that it does not declare
            throw new ReckonException(piece.name() + ": " + SparkErrors.firstLine(Throwables.getRootCause(e)));
        }
    }

    private void decode(Iterator<InternalRow> source, Consumer<Batch> sink) {
        List<ValueType> read = Stream.concat(
                        stored.stream().map(types::get), numbered ? Stream.of(ValueType.INTEGER) : Stream.empty())
                .toList();
        if (conversions == null) {
            Batches.ofColumns(source, read, sink);
            return;
        }
        UnsafeProjection convert = UnsafeProjection.create(conversions);
        StructType schema = new StructType(CollectionConverters.asJava(conversions).stream()
                .map(value -> DataTypes.createStructField("", value.dataType(), true))
                .toArray(StructField[]::new));
        Batches.ofRows(Iterators.transform(source, convert::apply), schema, read, sink);
    }
}
