package dev.reckon.engine.catalog.folder;

import dev.reckon.engine.catalog.FileTable.Format;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.error.ReckonException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Which entries of a folder are tables, and which files are data. */
final class Listing {
    private Listing() {}

    /** The data files and the folders that may hold some, by table name. Several with one name are a clash. */
    static Map<String, List<Path>> candidates(Path folder) {
        Map<String, List<Path>> byName = new TreeMap<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, entry -> !isHidden(entry))) {
            for (Path entry : entries) {
                String name = entry.getFileName().toString();
                if (format(entry).isPresent()) {
                    name = name.substring(0, name.lastIndexOf('.'));
                } else if (!Files.isDirectory(entry)) {
                    continue;
                }
                byName.computeIfAbsent(name, _ -> new ArrayList<>()).add(entry);
            }
        } catch (IOException e) {
            throw ReckonException.ofFile(folder, e);
        }
        return byName;
    }

    static Optional<Format> format(Path file) {
        String name = Names.key(file.getFileName().toString());
        return switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
            case ".csv", ".tsv" -> Optional.of(Format.CSV);
            case ".parquet" -> Optional.of(Format.PARQUET);
            default -> Optional.empty();
        };
    }

    /** Dot files, and the lock files of spreadsheets. */
    private static boolean isHidden(Path entry) {
        String name = entry.getFileName().toString();
        return name.startsWith(".") || name.startsWith("~$");
    }

    /** Inside a table, Spark and Hive also keep their own files under names such as {@code _temporary}. */
    static boolean isBookkeeping(Path entry) {
        String name = entry.getFileName().toString();
        return isHidden(entry) || (name.startsWith("_") && !name.contains("="));
    }
}
