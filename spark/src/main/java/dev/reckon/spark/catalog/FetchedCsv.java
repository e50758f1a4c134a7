package dev.reckon.spark.catalog;

import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.format.CsvSurvey;
import dev.reckon.engine.catalog.format.Reading;
import dev.reckon.engine.embedded.DuckDbErrors;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.spark.session.SparkErrors;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.paths.SparkPath;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.CodecStreams;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.Utils;

/**
 * A task's work on a CSV file of a Hadoop file system. DuckDB reads only local files, so the text is first fetched into
 * a private folder on the executor's scratch disk, which goes when the task ends.
 */
record FetchedCsv(org.apache.hadoop.fs.Path file, Configuration configuration) {
    private interface Work<T> {
        T on(Path text, EmbeddedDuckDb duckDb) throws SQLException;
    }

    /** Nothing if the file is blank. */
    Optional<CsvSurvey> survey(Optional<List<Column>> declared) {
        return withText((text, duckDb) -> CsvSurvey.of(text, Listing.shown(file), declared, duckDb));
    }

    /** A copy of some columns, for this task to read. */
    PartitionedFile toParquet(Reading reading, List<Column> columns) {
        return withText((text, duckDb) -> {
            File copy = text.resolveSibling("copy.parquet").toFile();
            try (Connection connection = duckDb.connect();
                    Statement statement = connection.createStatement()) {
                statement.execute("COPY (%s) TO %s (FORMAT parquet)"
                        .formatted(reading.query(columns, text), DuckDbText.literal(copy.toString())));
            }
            return new PartitionedFile(
                    InternalRow.empty(),
                    SparkPath.fromUri(copy.toURI()),
                    0,
                    copy.length(),
                    new String[0],
                    copy.lastModified(),
                    copy.length(),
                    scala.collection.immutable.Map$.MODULE$.empty());
        });
    }

    private <T> T withText(Work<T> work) {
        Path text = scratchFolder().resolve("text.csv");
        try (InputStream in = CodecStreams.createInputStream(configuration, file);
                EmbeddedDuckDb duckDb = new EmbeddedDuckDb(1)) {
            Files.copy(in, text);
            return work.on(text, duckDb);
        } catch (IOException e) {
            throw new ReckonException(Listing.shown(file) + ": " + SparkErrors.firstLine(e));
        } catch (SQLException e) {
            throw namingTheOriginal(DuckDbErrors.translate(e), text);
        } catch (ReckonException e) {
            throw namingTheOriginal(e, text);
        } finally {
            FileUtils.deleteQuietly(text.toFile());
        }
    }

    private ReckonException namingTheOriginal(ReckonException failure, Path text) {
        return new ReckonException(String.valueOf(failure.getMessage()).replace(text.toString(), Listing.shown(file)));
    }

    private static Path scratchFolder() {
        Path parent = Path.of(Utils.getLocalDir(SparkEnv.get().conf()));
        try {
            Path folder = Files.createTempDirectory(parent, "reckon-csv-");
            TaskContext.get()
                    .addTaskCompletionListener((TaskCompletionListener) _ -> FileUtils.deleteQuietly(folder.toFile()));
            return folder;
        } catch (IOException e) {
            throw ReckonException.ofFile(parent, e);
        }
    }
}
