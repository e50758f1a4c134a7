package dev.reckon.engine.sql;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
import org.jspecify.annotations.Nullable;

/** Copies expressions, as the validator changes a tree in place. */
final class Copies {
    private Copies() {}

    static SqlNode of(SqlNode original) {
        return Objects.requireNonNull(original.accept(new Copier()));
    }

    /** A template with a call's operands in the place of {@code $1}, {@code $2} and so on, and all else at its place. */
    static SqlNode fill(SqlNode template, SqlCall call) {
        BitSet used = new BitSet();
        return Objects.requireNonNull(template.accept(new Copier() {
            @Override
            SqlParserPos placeOf(SqlNode node) {
                return call.getParserPosition();
            }

            @Override
            public SqlNode visit(SqlIdentifier name) {
                int index = Integer.parseInt(name.getSimple().substring(1)) - 1;
                SqlNode operand = used.get(index) ? of(call.operand(index)) : call.operand(index);
                used.set(index);
                return operand;
            }
        }));
    }

    private static class Copier extends SqlShuttle {
        SqlParserPos placeOf(SqlNode node) {
            return node.getParserPosition();
        }

        @Override
        public SqlNode visit(SqlIdentifier name) {
            return name.clone(placeOf(name));
        }

        @Override
        public SqlNode visit(SqlLiteral literal) {
            return literal.clone(placeOf(literal));
        }

        @Override
        public SqlNode visit(SqlDataTypeSpec type) {
            return type.clone(placeOf(type));
        }

        @Override
        public SqlNode visit(SqlIntervalQualifier unit) {
            return unit.clone(placeOf(unit));
        }

        @Override
        public SqlNode visit(SqlNodeList list) {
            return new SqlNodeList(all(list), placeOf(list));
        }

        @Override
        public SqlNode visit(SqlCall call) {
            return call.getOperator()
                    .createCall(call.getFunctionQuantifier(), placeOf(call), all(call.getOperandList()));
        }

        private List<@Nullable SqlNode> all(List<SqlNode> nodes) {

            List<@Nullable SqlNode> copied = new ArrayList<>();
            nodes.forEach(node -> copied.add(node == null ? null : node.accept(this)));
            return copied;
        }
    }
}
