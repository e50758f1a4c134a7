package dev.reckon.spark.backend;

import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.catalog.Fingerprint;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.spark.catalog.SparkTypes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.execution.datasources.parquet.ParquetToSparkSchemaConverter;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** Tells which files Spark can read as they are. It remembers the types in each file's footer. */
final class ParquetFooters {
    /** By lower-case name. A column that Spark has no type for has its null type. */
    private record Footer(Fingerprint fingerprint, Map<String, DataType> types) {}

    private final Map<Path, Footer> known = new ConcurrentHashMap<>();

    /** Whether a file stores these columns in their table's types, if it has them at all. */
    boolean readsAlike(FileTable table, DataFile file, ImmutableBitSet columns) {
        // Hadoop takes what stands before a colon for a scheme.
        if (table.format() != FileTable.Format.PARQUET
                || file.path().getFileName().toString().contains(":")) {
            return false;
        }
        Map<String, DataType> stored = known.compute(
                        file.path(),
                        (path, last) -> last != null && last.fingerprint().equals(file.fingerprint())
                                ? last
                                : new Footer(file.fingerprint(), read(path)))
                .types();
        return columns.allMatch(position -> {
            Column column = table.columns().get(position);
            DataType wanted = SparkTypes.of(column.type());
            return stored.getOrDefault(Names.key(column.name()), wanted).equals(wanted);
        });
    }

    private static Map<String, DataType> read(Path file) {
        ParquetReadOptions options =
                ParquetReadOptions.builder(new PlainParquetConfiguration()).build();
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file), options)) {
            Map<String, DataType> types = new HashMap<>();
            for (Type field : reader.getFileMetaData().getSchema().getFields()) {
                types.merge(Names.key(field.getName()), typeOf(field), (_, _) -> DataTypes.NullType);
            }
            return types;
        } catch (IOException e) {
            throw ReckonException.ofFile(file, e);
        }
    }

    private static DataType typeOf(Type field) {
        try {
            DataType type = new ParquetToSparkSchemaConverter(new SQLConf())
                    .convert(new MessageType("file", field))
                    .fields()[0]
                    .dataType();
            // Spark reads an instant as a timestamp in UTC when it is asked to.
            return type.equals(DataTypes.TimestampType) ? DataTypes.TimestampNTZType : type;
        } catch (Exception unsupported) { // Scala throws a checked exception that it does not declare.
            return DataTypes.NullType;
        }
    }
}
