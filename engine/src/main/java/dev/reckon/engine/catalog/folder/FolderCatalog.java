package dev.reckon.engine.catalog.folder;

import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.Fingerprint;
import dev.reckon.engine.catalog.Fingerprints;
import dev.reckon.engine.catalog.declared.FiguresFile;
import dev.reckon.engine.catalog.declared.SchemaFile;
import dev.reckon.engine.catalog.folder.TableReader.Source;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.error.ReckonException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Each CSV, TSV or Parquet file of a folder is a table, and so is each sub-folder of such files. A table is read only
 * when it is asked for, and again only when its files have changed.
 */
public final class FolderCatalog implements Catalog {
    private record Listed(List<Fingerprint> fingerprints, Contents contents) {}

    private record Read(Source source, Contents contents, FolderTable table) {}

    private final Path folder;
    private final TableReader reader;
    private final Consumer<String> warnings;
    private final Map<String, Read> tables = new ConcurrentHashMap<>();
    private volatile @Nullable Listed listed;

    /** A catalog that remembers nothing between runs. */
    public FolderCatalog(Path folder, EmbeddedDuckDb duckDb) {
        this(folder, duckDb, Optional.empty(), _ -> {});
    }

    /**
     * A catalog that keeps what it finds out about its files' layout in another folder.
     *
     * @param warnings told where a file may not be read as its author meant
     */
    public FolderCatalog(Path folder, EmbeddedDuckDb duckDb, Optional<Path> layouts, Consumer<String> warnings) {
        this.warnings = warnings;
        this.folder = folder.toAbsolutePath().normalize();
        if (!Files.isDirectory(this.folder)) {
            throw new ReckonException(folder
                    + (Files.exists(folder) ? " is a file. Give the folder that holds it." : ": No such folder"));
        }
        this.reader = new TableReader(this.folder, duckDb, layouts);
    }

    /** The catalog's folder, as an absolute path. */
    public Path folder() {
        return folder;
    }

    @Override
    public String location() {
        return folder.toString();
    }

    @Override
    public List<String> tableNames() {
        return contents().tableNames();
    }

    @Override
    public Optional<String> find(String written) {
        return contents().find(written);
    }

    /** Files are in the schema that PostgreSQL or DuckDB would put them in. */
    @Override
    public Optional<String> nameIn(String schema, String table) {
        return schema.equalsIgnoreCase("public") || schema.equalsIgnoreCase("main") ? find(table) : Optional.empty();
    }

    @Override
    public Optional<CatalogTable> table(String name) {
        Contents contents = contents();
        List<DataFiles.Found> files = contents.dataFiles(name);
        if (files.isEmpty() && !contents.hasTable(name)) {
            return Optional.empty();
        }
        Source source = new Source(
                name,
                contents.path(name),
                files.stream().map(DataFiles.Found::path).toList(),
                files.stream().map(DataFiles.Found::fingerprint).toList(),
                contents.declaration(name));
        Read read = tables.get(name);
        if (read == null || !read.source().equals(source) || figuresChanged(read, contents)) {
            read = new Read(source, contents, reader.read(source, columns -> contents.figures(name, columns)));
            tables.put(name, read);
            read.table().layout().warnings().forEach(warnings);
        }
        return Optional.of(read.table());
    }

    private static boolean figuresChanged(Read read, Contents contents) {
        FolderTable table = read.table();
        return read.contents() != contents
                && !contents.figures(table.name(), table.columns()).equals(table.declaredFigures());
    }

    private Contents contents() {
        List<Fingerprint> fingerprints = Stream.of(
                        folder, folder.resolve(SchemaFile.NAME), folder.resolve(FiguresFile.NAME))
                .filter(Files::exists)
                .map(FolderCatalog::fingerprint)
                .toList();
        Listed last = listed;
        if (last != null && last.fingerprints().equals(fingerprints)) {
            return last.contents();
        }
        boolean settled = fingerprints.stream().allMatch(Fingerprints::isSettled);
        Contents contents = new Contents(folder);
        if (settled) {
            listed = new Listed(fingerprints, contents);
        }
        return contents;
    }

    private static Fingerprint fingerprint(Path file) {
        try {
            return Fingerprint.of(file);
        } catch (IOException e) {
            throw ReckonException.ofFile(file, e);
        }
    }
}
