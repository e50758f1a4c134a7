package dev.reckon.engine.sql;

import java.util.Objects;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** Takes the schemas off the tables of a FROM clause, as a catalog's tables have one name each. */
record QualifiedTables(StatementTables tables) {
    @Nullable
    SqlNode respell(@Nullable SqlNode from) {
        switch (from) {
            case SqlIdentifier table
            when isQualified(table) -> {
                return SqlValidatorUtil.addAlias(tables.unqualified(table), table.names.getLast());
            }
            case SqlJoin join -> {
                join.setLeft(Objects.requireNonNull(respell(join.getLeft())));
                join.setRight(Objects.requireNonNull(respell(join.getRight())));
            }
            case SqlBasicCall alias
            when alias.getKind() == SqlKind.AS
                    && alias.operand(0) instanceof SqlIdentifier table
                    && isQualified(table) -> alias.setOperand(0, tables.unqualified(table));
            case null, default -> {}
        }
        return from;
    }

    private static boolean isQualified(SqlIdentifier table) {
        return table.names.size() == 2;
    }
}
