package dev.reckon.tests.fuzz;

import dev.reckon.engine.backend.calcite.CalciteBackend;
import dev.reckon.engine.backend.duckdb.DuckDbBackend;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.testing.postgres.TemporaryPostgres;

/** What is slow to start, and so serves one database after another. */
record Laboratory(TemporaryPostgres server, EmbeddedDuckDb reader, DuckDbBackend duckDb, CalciteBackend inProcess)
        implements AutoCloseable {

    Laboratory(TemporaryPostgres server) {
        this(server, new EmbeddedDuckDb(1), new DuckDbBackend(), new CalciteBackend());
    }

    @Override
    public void close() {
        try (reader;
                duckDb) {
            inProcess.close();
        }
    }
}
