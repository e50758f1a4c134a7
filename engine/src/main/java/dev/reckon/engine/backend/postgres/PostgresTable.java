package dev.reckon.engine.backend.postgres;

import static java.util.stream.Collectors.joining;

import dev.reckon.engine.analyze.StreamedTable;
import dev.reckon.engine.analyze.read.Fields;
import dev.reckon.engine.backend.Rewrite;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.catalog.DeclaredKeys;
import dev.reckon.engine.catalog.Values;
import dev.reckon.optimizer.physical.Partitioning;
import dev.reckon.optimizer.physical.PhysicalProperties;
import dev.reckon.optimizer.physical.TableLayout;
import dev.reckon.stats.TableFacts;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.VectorBuilder;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** A table or view as the server's catalog described it at one moment. */
record PostgresTable(
        Server server,
        String qualifiedName,
        String name,
        List<Column> columns,
        DeclaredKeys declaredKeys,
        TableFacts enforcedFacts,
        List<String> indexedColumns,
        String version)
        implements StreamedTable, TableLayout {
    private static final int BATCH_ROWS = 2048;

    /** A join can reach rows through any index that starts with its key. */
    @Override
    public PhysicalProperties propertiesOf(TableScan scan) {
        List<ImmutableBitSet> lookupKeys = indexedColumns.stream()
                .map(scan.getRowType().getFieldNames()::indexOf)
                .filter(field -> field >= 0)
                .map(field -> ImmutableBitSet.of(field))
                .toList();
        return new PhysicalProperties(Partitioning.SINGLE, List.of(), ImmutableBitSet.of(), lookupKeys);
    }

    @Override
    public void read(List<Integer> chosen, Consumer<Batch> sink) {
        List<Column> read = chosen.stream().map(columns::get).toList();
        String sql =
                "SELECT " + read.stream().map(PostgresTable::item).collect(joining(", ")) + " FROM " + qualifiedName();
        // Rows are known by their position, so each read should start at the first.
        List<String> setup = List.of(PostgresBackend.IN_UTC, "SET synchronize_seqscans = off");
        try (CopyCursor rows = new CopyCursor(server, new Rewrite(setup, sql), read.size())) {
            for (Batch batch = batch(rows, read); batch.size() > 0; batch = batch(rows, read)) {
                sink.accept(batch);
            }
        } catch (SQLException e) {
            throw Server.translate(e);
        }
    }

    private static String item(Column column) {
        String name = PostgresDialect.INSTANCE.identifier(column.name());
        return switch (column.type().name()) {
            case VARCHAR -> "CAST(" + name + " AS TEXT)";
            case TIMESTAMP -> "CAST(" + name + " AS TIMESTAMP)";
            default -> name;
        };
    }

    private static Batch batch(CopyCursor rows, List<Column> read) throws SQLException {
        List<ValueType> types =
                read.stream().map(column -> Fields.typeOf(column.type())).toList();
        List<VectorBuilder> vectors = types.stream().map(VectorBuilder::new).toList();
        int size = 0;
        for (; size < BATCH_ROWS && rows.next(); size++) {
            for (int i = 0; i < read.size(); i++) {
                vectors.get(i).addJava(value(rows.text(i), read.get(i).type()));
            }
        }
        return new Batch(size, vectors.stream().map(VectorBuilder::build).toList());
    }

    /** A value that statistics have no place for, such as an infinite date, counts as NULL: they are only estimates. */
    private static @Nullable Object value(@Nullable String text, ColumnType type) {
        if (text == null) {
            return null;
        }
        return type.name() == SqlTypeName.VARBINARY
                ? PostgresValues.bytes(text)
                : Values.parse(text, type).orElse(null);
    }
}
