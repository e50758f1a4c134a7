package dev.reckon.engine.backend.postgres;

import dev.reckon.engine.backend.Backend;
import dev.reckon.engine.backend.Rewrite;
import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.backend.sql.JdbcRows;
import dev.reckon.engine.backend.sql.SqlWriter;
import dev.reckon.optimizer.target.Capability;
import dev.reckon.optimizer.target.Semantics;
import dev.reckon.optimizer.target.Target;
import dev.reckon.optimizer.target.UnitCosts;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.jspecify.annotations.Nullable;

/**
 * Runs plans in the database that holds their tables. PostgreSQL keeps Reckon's join order, lookups and aggregates, and
 * chooses the method and sides of other joins. Every query has a read-only transaction, which its settings end with.
 */
public final class PostgresBackend implements Backend {
    /** What PostgreSQL can run, and at what cost. Its strings compare under collations that Reckon does not know. */
    public static final Target TARGET = Target.named("postgres")
            .withCapabilities(Capability.LOOKUP_JOIN, Capability.MARK_JOIN, Capability.SHARED_SUBPLAN)
            .withSemantics(new Semantics(false, true, true, false))
            .withCosts(new UnitCosts(75, 207, 13, 105, 53, 60, 1500, 95, 224, 359_000, 17, 4));

    /** A {@code timestamptz} column is a timestamp in UTC to Reckon, as an instant in a file is. */
    static final String IN_UTC = "SET TimeZone = 'UTC'";

    private static final List<String> KEEP_JOINS =
            List.of(IN_UTC, "SET join_collapse_limit = 1", "SET from_collapse_limit = 1");

    private final Server server;

    /** A back end for the tables of a catalog. */
    public PostgresBackend(PostgresCatalog catalog) {
        this.server = catalog.server();
    }

    @Override
    public Target target() {
        return TARGET;
    }

    @Override
    public Rows run(RelNode plan, List<? extends @Nullable Object> parameters) {
        SqlWriter writer =
                new SqlWriter(PostgresDialect.INSTANCE, scan -> table(scan).qualifiedName());
        Rewrite query = new Rewrite(setup(plan), writer.writeToRun(plan, parameters));
        return new JdbcRows(new CopyCursor(server, query, plan.getRowType().getFieldCount()), plan.getRowType());
    }

    @Override
    public Rewrite rewrite(RelNode plan) {
        PostgresDialect dialect = PostgresDialect.INSTANCE;
        SqlWriter writer =
                new SqlWriter(dialect, scan -> dialect.identifier(table(scan).name()));
        return new Rewrite(setup(plan), writer.write(plan));
    }

    private static List<String> setup(RelNode plan) {
        return SqlWriter.hasOrderedJoins(plan) ? KEEP_JOINS : List.of(IN_UTC);
    }

    private static PostgresTable table(TableScan scan) {
        return scan.getTable().unwrapOrThrow(PostgresTable.class);
    }
}
