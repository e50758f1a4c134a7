package dev.reckon.spark.catalog;

import com.google.common.collect.ImmutableMap;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How the files of a Hadoop folder are read, by the ends of their names. */
enum FolderFormat {
    PARQUET,
    ORC,
    CSV;

    /** Columns are matched by name, and instants are seen in UTC. */
    static final ImmutableMap<String, String> OPTIONS = ImmutableMap.of(FilesTable.ZONE, "UTC", "mergeSchema", "true");

    private static final Pattern ENDING = Pattern.compile("(?i)\\.(?:(parquet|orc)|[ct]sv(?:\\.(?:gz|bz2))?)$");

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
}
