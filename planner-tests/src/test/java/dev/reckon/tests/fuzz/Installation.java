package dev.reckon.tests.fuzz;

import com.google.common.base.Suppliers;
import com.google.common.io.Closer;
import dev.reckon.engine.Engine;
import dev.reckon.engine.backend.Backend;
import dev.reckon.engine.backend.postgres.PostgresBackend;
import dev.reckon.engine.backend.postgres.PostgresCatalog;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.folder.FolderCatalog;
import dev.reckon.engine.layout.LayoutCatalog;
import dev.reckon.testing.TestCatalog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.function.Supplier;

/** One database on every engine. Each copy is made when it is first needed. */
final class Installation implements AutoCloseable {
    private final Laboratory laboratory;
    private final Database database;
    private final Closer closer = Closer.create();
    private final TestCatalog folder = new TestCatalog();
    private final Path store = folder.folder().resolveSibling("analyzed");
    private final Oracle oracle;
    private final PostgresCatalog schema;
    private final Supplier<Analyzed> files = Suppliers.memoize(this::writeFiles);
    private final Supplier<Analyzed> tables;

    Installation(Laboratory laboratory, Database database) throws SQLException {
        this.laboratory = laboratory;
        this.database = database;
        String url = laboratory.server().newSchema() + "&options=-c%20jit=off";
        this.oracle = new Oracle(url, database);
        this.schema = new PostgresCatalog(url);
        this.tables = Suppliers.memoize(() -> analyze(schema));
    }

    Oracle oracle() {
        return oracle;
    }

    Analyzed catalog(Engine engine) {
        return (engine == Engine.POSTGRES ? tables : files).get();
    }

    Backend backend(Engine engine) {
        return switch (engine) {
            case DUCKDB -> laboratory.duckDb();
            case CALCITE -> laboratory.inProcess();
            case POSTGRES -> new PostgresBackend(schema);
            case SPARK -> throw new IllegalArgumentException("Spark has tests of its own");
        };
    }

    @Override
    public void close() throws IOException, SQLException {
        try (folder;
                oracle;
                schema) {
            closer.close();
        }
    }

    private Analyzed writeFiles() {
        try {
            TableFiles writer = new TableFiles(database, folder);
            writer.writeFormerRows();
            Analyzed analyzed =
                    analyze(new LayoutCatalog(new FolderCatalog(folder.folder(), laboratory.reader()), store, _ -> {}));
            writer.writePresentRows();
            return analyzed;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Analyzed analyze(Catalog catalog) {
        Analyzed analyzed = new Analyzed(catalog, database, store, laboratory.reader());
        closer.register(analyzed::close);
        return analyzed;
    }
}
