package dev.reckon.engine.catalog.folder;

import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.DeclaredFigures;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.catalog.declared.FiguresFile;
import dev.reckon.engine.catalog.declared.SchemaFile;
import dev.reckon.engine.catalog.declared.TableDeclaration;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.text.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The top level of a catalog's folder at one moment: its entries, and what is declared of them. */
final class Contents {
    private final Path folder;
    private final Map<String, List<Path>> entries;
    private final Map<String, TableDeclaration> declarations = new HashMap<>();
    private final @Nullable FiguresFile figures;

    Contents(Path folder) {
        this.folder = folder;
        Map<String, List<Path>> found = Listing.candidates(folder);
        this.entries = new TreeMap<>(found);
        Path schema = folder.resolve(SchemaFile.NAME);
        if (Files.exists(schema)) {
            for (TableDeclaration table : SchemaFile.parse(TextFiles.readSql(schema))) {
                // The schema's spelling of a name wins over the file's, since its foreign keys use that.
                List<Path> paths = Names.find(table.name(), found.keySet())
                        .map(entries::remove)
                        .orElse(List.of());
                entries.put(table.name(), paths);
                declarations.put(table.name(), table);
            }
        }
        Path declared = folder.resolve(FiguresFile.NAME);
        this.figures = Files.exists(declared) ? new FiguresFile(declared, entries.keySet()) : null;
    }

    List<String> tableNames() {
        return entries.keySet().stream().filter(this::hasTable).toList();
    }

    Optional<String> find(String written) {
        return Names.find(
                written,
                entries.keySet().stream()
                        .filter(written::equalsIgnoreCase)
                        .filter(this::hasTable)
                        .toList());
    }

    /** A folder is a table only while it holds data, which can change without a trace at the top level. */
    boolean hasTable(String name) {
        return declarations.containsKey(name)
                || entries.getOrDefault(name, List.of()).stream()
                        .anyMatch(entry -> Listing.format(entry).isPresent() || DataFiles.existUnder(entry));
    }

    /** The table's file or folder, or where that folder would be. */
    Path path(String name) {
        List<Path> paths = entries.getOrDefault(name, List.of());
        List<Path> filled = paths.size() > 1
                ? paths.stream().filter(DataFiles::existUnder).sorted().toList()
                : paths;
        if (filled.size() > 1) {
            throw new ReckonException(
                    "%s and %s are both table %s. Rename one.".formatted(filled.get(0), filled.get(1), name));
        }
        return filled.isEmpty() ? folder.resolve(name.replace('/', '_')) : filled.getFirst();
    }

    List<DataFiles.Found> dataFiles(String name) {
        return entries.getOrDefault(name, List.of()).isEmpty() ? List.of() : DataFiles.under(path(name));
    }

    Optional<TableDeclaration> declaration(String name) {
        return Optional.ofNullable(declarations.get(name))
                .or(() -> Optional.of(path(name).resolve(SchemaFile.OWN_NAME))
                        .filter(Files::isRegularFile)
                        .flatMap(own -> SchemaFile.parse(TextFiles.readSql(own)).stream()
                                .findFirst()));
    }

    Optional<DeclaredFigures> figures(String name, List<Column> columns) {
        return figures == null ? Optional.empty() : figures.of(name, columns);
    }
}
