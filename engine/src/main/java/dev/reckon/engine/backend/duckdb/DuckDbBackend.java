package dev.reckon.engine.backend.duckdb;

import static java.util.stream.Collectors.joining;

import com.google.common.io.Closer;
import dev.reckon.engine.analyze.read.BatchCursor;
import dev.reckon.engine.backend.BatchBackend;
import dev.reckon.engine.backend.Rewrite;
import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.backend.ScannedFiles;
import dev.reckon.engine.backend.sql.JdbcRows;
import dev.reckon.engine.backend.sql.SqlWriter;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.embedded.DuckDbErrors;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.optimizer.sketch.Handover;
import dev.reckon.optimizer.target.Capability;
import dev.reckon.optimizer.target.Semantics;
import dev.reckon.optimizer.target.Target;
import dev.reckon.optimizer.target.UnitCosts;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.jspecify.annotations.Nullable;

/** Embedded DuckDB as a back end, for any catalog of files. */
public final class DuckDbBackend implements BatchBackend {
    /** What DuckDB can run, and at what cost. A scan is of a few Parquet columns; the other costs are fitted. */
    public static final Target TARGET = Target.named("duckdb")
            .withCapabilities(
                    Capability.BUILD_ON_RETURNED_SIDE,
                    Capability.KEY_FILTER,
                    Capability.MARK_JOIN,
                    Capability.ROW_VALUES,
                    Capability.SHARED_SUBPLAN)
            .withCosts(new UnitCosts(20, 39, 7.8, 9.4, 3.8, 5, 200, 12, 66, 970_000, 0.93, 4))
            .withSemantics(Semantics.STANDARD)
            .withFunctions(function -> !Handover.isSketchFunction(function));

    /** About a quarter of DuckDB's default, as a query for a few buckets of a rollup must decode their whole group. */
    private static final int ROWS_OF_A_GROUP = 32_768;

    /** With its default buffer, DuckDB spends almost half of its time stopping and waking its threads. */
    private static final String RUN_AHEAD = "SET streaming_buffer_size = '16MB'";

    private static final DuckDbDialect NARROW = new DuckDbDialect(false);
    private static final DuckDbDialect WIDE = new DuckDbDialect(true);

    /** By their {@link Optimizers#setup}, which holds for a whole database. */
    private final Map<List<String>, EmbeddedDuckDb> databases = new ConcurrentHashMap<>();

    @Override
    public Target target() {
        return TARGET;
    }

    /**
     * An aggregate multiplies far more rows than it gives, and all of them before it gives the first. So it tries 64-bit
     * products, and starts over should one overflow.
     */
    @Override
    public Rows run(RelNode plan, List<? extends @Nullable Object> parameters) {
        List<String> setup = Optimizers.setup(plan);
        ReadColumns read = new ReadColumns(plan);
        LongAdder bytes = new LongAdder();
        Function<TableScan, String> files = scan -> files(scan, read, bytes);
        Supplier<String> wide = () -> new SqlWriter(WIDE, files).writeToRun(plan, parameters);
        String first = SqlWriter.has(plan, Aggregate.class)
                ? new SqlWriter(NARROW, files).writeToRun(plan, parameters)
                : wide.get();
        EmbeddedDuckDb database = database(setup);
        RelDataType asVectors = ResultSize.mayBeLarge(plan, bytes.sum()) ? plan.getRowType() : null;
        return new JdbcRows(new DuckDbCursor(database, setup, first, wide, asVectors), plan.getRowType());
    }

    @Override
    public Optional<Supplier<BatchCursor>> batches(RelNode plan, List<? extends @Nullable Object> parameters) {
        List<Column> columns = new ArrayList<>();
        for (RelDataTypeField field : plan.getRowType().getFieldList()) {
            Optional<ColumnType> type = vectorType(field.getType());
            if (type.isEmpty()) {
                return Optional.empty();
            }
            columns.add(new Column("c" + field.getIndex(), type.get(), false));
        }
        ReadColumns read = new ReadColumns(plan);
        String relation = relation(plan, parameters, scan -> files(scan, read, new LongAdder()), columns);
        List<String> setup = Optimizers.setup(plan);
        EmbeddedDuckDb database = database(setup);
        return Optional.of(() -> new BatchCursor(
                database, Stream.concat(setup.stream(), Stream.of(RUN_AHEAD)).toList(), relation, columns));
    }

    @Override
    public boolean export(RelNode plan, Path folder, int rowsOfAFile) {
        ReadColumns read = new ReadColumns(plan);
        String copy = "COPY (%s) TO %s (FORMAT parquet, ROW_GROUP_SIZE %d, ROW_GROUPS_PER_FILE %d)"
                .formatted(
                        new SqlWriter(WIDE, scan -> files(scan, read, new LongAdder())).write(plan),
                        DuckDbText.literal(folder.toString()),
                        ROWS_OF_A_GROUP,
                        Math.max(1, rowsOfAFile / ROWS_OF_A_GROUP));
        try (Connection connection = database(List.of()).connect();
                Statement statement = connection.createStatement()) {
            statement.execute(copy);
            return true;
        } catch (SQLException e) {
            throw DuckDbErrors.translate(e);
        }
    }

    /** A plan as what can stand after FROM, with the names of these columns. */
    public static String relation(
            RelNode plan,
            List<? extends @Nullable Object> parameters,
            Function<TableScan, String> tables,
            List<Column> columns) {
        return "(%s) AS given (%s)"
                .formatted(
                        new SqlWriter(WIDE, tables).writeToRun(plan, parameters),
                        columns.stream()
                                .map(column -> DuckDbText.identifier(column.name()))
                                .collect(joining(", ")));
    }

    @Override
    public Rewrite rewrite(RelNode plan) {
        SqlWriter writer =
                new SqlWriter(NARROW, scan -> NARROW.identifier(table(scan).name()));
        return new Rewrite(Optimizers.setup(plan), writer.write(plan));
    }

    @Override
    public void close() {
        // One that fails to close must not keep the others open.
        try (Closer all = Closer.create()) {
            databases.values().forEach(database -> all.<Closeable>register(database::close));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The driver has no vectors of binary values, and reads them faster one by one than in disguise. */
    private static Optional<ColumnType> vectorType(RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case DECIMAL -> Optional.of(ColumnType.decimal(type.getPrecision(), type.getScale()));
            case BINARY, VARBINARY, UUID -> Optional.empty();
            default -> ColumnType.named(type.getSqlTypeName().name());
        };
    }

    private EmbeddedDuckDb database(List<String> setup) {
        return databases.computeIfAbsent(setup, _ -> new EmbeddedDuckDb());
    }

    private String files(TableScan scan, ReadColumns read, LongAdder bytes) {
        FileTable table = table(scan);
        List<DataFile> files = ScannedFiles.of(scan, table);
        files.forEach(file -> bytes.add(file.fingerprint().size()));
        return table.duckDbScan(files, read.of(scan)::get);
    }

    private FileTable table(TableScan scan) {
        return scan.getTable()
                .maybeUnwrap(FileTable.class)
                .orElseThrow(() -> WIDE.unsupported("tables that are not files, such as "
                        + scan.getTable().getQualifiedName().getLast()));
    }
}
