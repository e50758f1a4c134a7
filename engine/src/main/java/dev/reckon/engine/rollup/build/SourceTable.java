package dev.reckon.engine.rollup.build;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import dev.reckon.engine.analyze.RemoteTable;
import dev.reckon.engine.analyze.Source;
import dev.reckon.engine.analyze.Versions;
import dev.reckon.engine.analyze.read.Bundle;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.catalog.Fingerprints;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.rollup.level.Definition;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;

/** A snapshot of a table that can be rolled up: one of files, each of which can be proven unchanged. Files go by name. */
public abstract sealed class SourceTable {
    private final CatalogTable snapshot;

    private SourceTable(CatalogTable snapshot) {
        this.snapshot = snapshot;
    }

    /** The table as a source, unless nothing would tell that its rows have changed. */
    public static Optional<SourceTable> of(CatalogTable table, Catalog catalog) {
        return switch (table) {
            case FileTable files -> Optional.of(new Local(files));
            case RemoteTable remote
            when remote.sources().stream().allMatch(file -> file.evidence() == Source.Evidence.FINGERPRINT) ->
                Optional.of(new Remote(remote, catalog));
            default -> Optional.empty();
        };
    }

    public final CatalogTable table() {
        return snapshot;
    }

    /** In the table's order. */
    abstract Set<String> files();

    /** A digest that stays the same while a rollup would read the same rows from the file. */
    abstract String version(String file, Definition definition);

    abstract long bytes(String file);

    /** Those of these files that are small, and can be read with others on this machine. */
    abstract List<Bundle> bundles(List<String> files);

    /** To call before reading, so that a later change is sure to show. */
    abstract void awaitSettled(Collection<String> files);

    abstract Optional<String> anyChanged(Collection<String> files);

    /** To call after reading. */
    final void checkUnchanged(Collection<String> files) {
        anyChanged(files).ifPresent(file -> {
            throw new ReckonException(file + " changed while it was read. Try again.");
        });
    }

    /** The rows of at least one file. */
    final Plan scan(RelOptCluster cluster, List<String> files) {
        return Plan.scan(cluster, table()).onlyOf(files, files().size());
    }

    private static final class Local extends SourceTable {
        private final FileTable table;
        private final Map<String, DataFile> files;

        Local(FileTable table) {
            super(table);
            this.table = table;
            this.files = Maps.uniqueIndex(table.files(), DataFile::name);
        }

        @Override
        Set<String> files() {
            return files.keySet();
        }

        /** The scan tells how the file is read. It names few other columns, so most changes to those do not count. */
        @Override
        String version(String file, Definition definition) {
            Set<String> read = definition.inputs().stream().map(Column::name).collect(toSet());
            String scan = table.duckDbScan(
                    List.of(file(file)),
                    column -> read.contains(table.columns().get(column).name()));
            return Versions.digest(List.of(file, file(file).fingerprint().toString(), scan));
        }

        @Override
        long bytes(String file) {
            return file(file).fingerprint().size();
        }

        @Override
        List<Bundle> bundles(List<String> names) {
            return Bundle.of(table, names.stream().map(this::file).toList()).stream()
                    .filter(bundle -> !bundle.isOneFile())
                    .toList();
        }

        @Override
        void awaitSettled(Collection<String> names) {
            names.forEach(name -> Fingerprints.awaitSettled(file(name)));
        }

        @Override
        Optional<String> anyChanged(Collection<String> names) {
            return names.stream()
                    .filter(name -> !Fingerprints.isUnchanged(file(name)))
                    .findAny();
        }

        private DataFile file(String name) {
            return Objects.requireNonNull(files.get(name));
        }
    }

    private static final class Remote extends SourceTable {
        private final Catalog catalog;
        private final Map<String, Source> files;

        Remote(RemoteTable table, Catalog catalog) {
            super(table);
            this.catalog = catalog;
            this.files = Maps.uniqueIndex(table.sources(), Source::name);
        }

        @Override
        Set<String> files() {
            return files.keySet();
        }

        @Override
        String version(String file, Definition definition) {
            return Versions.digest(
                    List.of(file, Objects.requireNonNull(files.get(file)).version()));
        }

        @Override
        long bytes(String file) {
            return Objects.requireNonNull(files.get(file)).bytes();
        }

        @Override
        List<Bundle> bundles(List<String> names) {
            return List.of();
        }

        /** Its catalog vouches for the versions. */
        @Override
        void awaitSettled(Collection<String> names) {}

        @Override
        Optional<String> anyChanged(Collection<String> names) {
            if (names.isEmpty()) {
                return Optional.empty();
            }
            Set<Source> now = catalog.table(table().name()).orElse(null) instanceof RemoteTable listed
                    ? Set.copyOf(listed.sources())
                    : Set.of();
            return names.stream().filter(name -> !now.contains(files.get(name))).findAny();
        }
    }
}
