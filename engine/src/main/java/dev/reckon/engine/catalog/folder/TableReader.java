package dev.reckon.engine.catalog.folder;

import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.DeclaredFigures;
import dev.reckon.engine.catalog.DeclaredKeys;
import dev.reckon.engine.catalog.FileTable.Format;
import dev.reckon.engine.catalog.Fingerprint;
import dev.reckon.engine.catalog.Fingerprints;
import dev.reckon.engine.catalog.declared.TableDeclaration;
import dev.reckon.engine.catalog.format.CsvLayouts;
import dev.reckon.engine.catalog.format.CsvSurvey;
import dev.reckon.engine.catalog.format.Layout;
import dev.reckon.engine.catalog.format.ParquetLayouts;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.error.ReckonException;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Makes a table from its files and what is declared of it. */
final class TableReader {
    /** All that a table is made from. Where this is unchanged, so is the table. */
    record Source(
            String name,
            Path path,
            List<Path> files,
            List<Fingerprint> fingerprints,
            Optional<TableDeclaration> declaration) {}

    /** A smaller CSV file is surveyed about as fast as its survey is read. */
    private static final long BYTES_WORTH_KEEPING = 1 << 14;

    private final Path catalog;
    private final EmbeddedDuckDb duckDb;
    private final Optional<Path> layouts;

    TableReader(Path catalog, EmbeddedDuckDb duckDb, Optional<Path> layouts) {
        this.catalog = catalog;
        this.duckDb = duckDb;
        this.layouts = layouts;
    }

    FolderTable read(Source source, Function<List<Column>, Optional<DeclaredFigures>> figures) {
        Optional<List<Column>> declared = source.declaration().map(TableDeclaration::columns);
        Partitions partitions = new Partitions(source.path(), source.files(), declared.orElse(List.of()));
        Format format = format(source.files());
        Layout layout = layout(source, format, declared.map(all -> without(partitions, all)));

        List<Column> columns = new ArrayList<>(declared.orElseGet(() -> without(partitions, layout.columns())));
        partitions.columns().stream()
                .filter(column -> !columns.contains(column))
                .forEach(columns::add);
        partitions.checkFoldersAbove(source.path(), columns);
        return new FolderTable(
                source.name(),
                source.path(),
                format,
                List.copyOf(columns),
                partitions.columns().stream().map(columns::indexOf).toList(),
                source.declaration().map(TableDeclaration::keys).orElse(DeclaredKeys.NONE),
                source.declaration().map(TableDeclaration::options).orElse(Map.of()),
                figures.apply(columns),
                dataFiles(source, partitions),
                layout,
                partitions.duckDbValues());
    }

    private Layout layout(Source source, Format format, Optional<List<Column>> declared) {
        if (source.files().isEmpty()) {
            return Layout.of(declared.orElse(List.of()), List.of(), List.of());
        }
        LayoutCache cache = new LayoutCache(layouts, source.path());
        Supplier<Optional<Layout>> find = () -> Optional.of(
                format == Format.CSV
                        ? CsvLayouts.ofSurveys(
                                source.files().getFirst().toString(), surveys(source, declared, cache), declared)
                        : new ParquetLayouts(duckDb).of(source.files(), declared));
        Layout layout = cache.get(source.toString(), Layout.class, () -> {
                    source.fingerprints().forEach(Fingerprints::awaitSettled);
                    return find.get();
                })
                .orElseThrow();
        cache.save();
        return layout;
    }

    /** Of a table in which some files have changed, it reads only those. */
    private List<Optional<CsvSurvey>> surveys(Source source, Optional<List<Column>> declared, LayoutCache cache) {
        return IntStream.range(0, source.files().size())
                .parallel()
                .mapToObj(i -> {
                    Path file = source.files().get(i);
                    Fingerprint fingerprint = source.fingerprints().get(i);
                    Supplier<Optional<CsvSurvey>> survey = () -> CsvSurvey.of(file, file.toString(), declared, duckDb);
                    return fingerprint.size() < BYTES_WORTH_KEEPING
                            ? survey.get()
                            : cache.get(List.of(file, fingerprint, declared).toString(), CsvSurvey.class, survey);
                })
                .toList();
    }

    private List<DataFile> dataFiles(Source source, Partitions partitions) {
        return IntStream.range(0, source.files().size())
                .mapToObj(i -> {
                    Path file = source.files().get(i);
                    String name = catalog.relativize(file).toString().replace(File.separatorChar, '/');
                    return new DataFile(file, name, source.fingerprints().get(i), partitions.values(i));
                })
                .toList();
    }

    private static List<Column> without(Partitions partitions, List<Column> columns) {
        return columns.stream().filter(column -> !partitions.gives(column)).toList();
    }

    private static Format format(List<Path> files) {
        Optional<Format> first = files.stream().findFirst().flatMap(Listing::format);
        for (Path file : files) {
            if (!Listing.format(file).equals(first)) {
                throw new ReckonException(
                        "%s and %s are in one table, but one is CSV and one Parquet".formatted(files.getFirst(), file));
            }
        }
        return first.orElse(Format.PARQUET);
    }
}
