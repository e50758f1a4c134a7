package dev.reckon.spark.catalog;

import com.google.common.base.CharMatcher;
import dev.reckon.engine.error.ReckonException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.csv.CSVFileFormat;
import org.apache.spark.sql.execution.datasources.orc.OrcFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;

/** How the files of a Hadoop folder are read, by the ends of their names. */
enum FolderFormat {
    PARQUET,
    ORC,
    CSV;

    private static final Pattern ENDING = Pattern.compile("(?i)\\.(?:(parquet|orc)|[ct]sv(?:\\.(?:gz|bz2))?)$");
    private static final List<String> SEPARATORS = List.of(",", "\t", ";", "|");
    private static final int HEADER_BYTES = 1 << 16;

    static Optional<FolderFormat> of(String fileName) {
        Matcher ending = ENDING.matcher(fileName);
        return !ending.find()
                ? Optional.empty()
                : Optional.of(
                        ending.group(1) == null ? CSV : valueOf(ending.group(1).toUpperCase(Locale.ROOT)));
    }

    static String withoutEnding(String fileName) {
        return ENDING.matcher(fileName).replaceFirst("");
    }

    FileFormat reader() {
        return switch (this) {
            case PARQUET -> new ParquetFileFormat();
            case ORC -> new OrcFileFormat();
            case CSV -> new CSVFileFormat();
        };
    }

    /** For files whose columns are matched by name, and in which instants are seen in UTC. */
    static Map<String, String> columnarOptions() {
        return Map.of(FilesTable.ZONE, "UTC", "mergeSchema", "true");
    }

    /** For a table that starts with this file. With {@code declared} types, every CSV column is read as text. */
    Map<String, String> options(FileStatus first, boolean declared, Listing listing) {
        if (this != CSV) {
            return columnarOptions();
        }
        return Map.of(
                FilesTable.ZONE,
                "UTC",
                "header",
                "true",
                "enforceSchema",
                "false", // a file with another header is an error
                "mode",
                "FAILFAST",
                "inferSchema",
                Boolean.toString(!declared),
                "sep",
                separator(start(first, listing)),
                "escape",
                "\"",
                "multiLine",
                "true",
                "nullValue",
                "\0"); // only a field that is empty and unquoted is NULL
    }

    /** Spark would read another encoding without a word, and garble it. */
    private static String start(FileStatus file, Listing listing) {
        String text = listing.text(file, HEADER_BYTES);
        // The last character may be cut in two.
        if (CharMatcher.anyOf("\0\uFFFD").matchesAnyOf(text.substring(0, Math.max(0, text.length() - 1)))) {
            throw new ReckonException(
                    Listing.shown(file.getPath()) + ": The text is not in UTF-8. Save the file with that encoding.");
        }
        return text;
    }

    /** The one that the header has most of, outside quotes. */
    private static String separator(String text) {
        String header = text.replaceAll("\"[^\"]*\"", "")
                .stripLeading()
                .lines()
                .findFirst()
                .orElse("");
        return Collections.max(
                SEPARATORS,
                Comparator.comparingInt(
                        separator -> CharMatcher.anyOf(separator).countIn(header)));
    }
}
