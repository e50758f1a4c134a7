package dev.reckon.engine.sql;

import dev.reckon.engine.catalog.Names;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** The columns of a table or a join in the order of {@code *}, where each pair that USING names is merged into one. */
record JoinedColumns(List<Column> all) {
    record Source(String table, String column, RelDataType type) {}

    /** A column, whose value is that of the first of its sources that is not NULL. */
    record Column(String name, List<Source> sources, boolean merged) {
        Column merge(Column right, JoinType join) {
            List<Source> both =
                    Stream.concat(sources.stream(), right.sources.stream()).toList();
            RelDataType type = both.getFirst().type();
            // One side's own column is easier to optimize, but only COALESCE gives two types their common one.
            boolean oneSide = join != JoinType.FULL
                    && both.stream().allMatch(source -> SqlTypeUtil.equalSansNullability(source.type(), type));
            return new Column(name, !oneSide ? both : join == JoinType.RIGHT ? right.sources : sources, true);
        }

        SqlNode value(SqlParserPos at) {
            List<SqlNode> values = sources.stream()
                    .<SqlNode>map(source -> new SqlIdentifier(List.of(source.table(), source.column()), at))
                    .toList();
            return values.size() == 1 ? values.getFirst() : SqlStdOperatorTable.COALESCE.createCall(at, values);
        }
    }

    JoinedColumns plus(JoinedColumns right) {
        return new JoinedColumns(Stream.concat(all.stream(), right.all.stream()).toList());
    }

    JoinedColumns filter(Predicate<Column> kept) {
        return new JoinedColumns(all.stream().filter(kept).toList());
    }

    List<Column> named(String name) {
        String key = Names.key(name);
        return filter(column -> Names.key(column.name()).equals(key)).all();
    }

    /** An expression with the value of each merged column in place of its name. */
    @Nullable
    SqlNode resolve(@Nullable SqlNode expression) {
        return expression == null
                ? null
                : expression.accept(new ColumnShuttle() {
                    @Override
                    public SqlNode visit(SqlIdentifier name) {
                        List<Column> found = name.isSimple() ? named(name.getSimple()) : List.of();
                        return found.size() == 1 && found.getFirst().merged()
                                ? found.getFirst().value(name.getParserPosition())
                                : name;
                    }
                });
    }
}
