package dev.reckon.engine.sql;

import com.google.common.collect.Lists;
import dev.reckon.engine.catalog.Names;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * Spells out a ROLLUP or CUBE that may name one key twice. Some of its sets are then equal, and each must give its rows,
 * but Calcite keeps equal sets only where GROUPING SETS lists them.
 */
final class RepeatedKeys {
    private RepeatedKeys() {}

    static void respell(SqlSelect select) {
        SqlNodeList items = select.getGroup();
        for (int i = 0; items != null && i < items.size(); i++) {
            items.set(i, respell(items.get(i)));
        }
    }

    private static SqlNode respell(SqlNode item) {
        if (!(item instanceof SqlCall call)) {
            return item;
        }
        List<SqlNode> operands = call.getOperandList();
        SqlParserPos place = call.getParserPosition();
        return switch (call.getKind()) {
            case GROUPING_SETS ->
                call.getOperator()
                        .createCall(
                                place,
                                operands.stream().map(RepeatedKeys::respell).toList());
            case ROLLUP, CUBE ->
                mayRepeat(operands)
                        ? SqlStdOperatorTable.GROUPING_SETS.createCall(
                                place, sets(call).map(set -> tuple(set, place)).toList())
                        : call;
            default -> call;
        };
    }

    private static boolean mayRepeat(List<SqlNode> operands) {
        List<String> names = keys(operands).stream()
                .map(key -> Names.key(key instanceof SqlIdentifier column ? column.names.getLast() : key.toString()))
                .toList();
        return names.stream().distinct().count() < names.size();
    }

    private static Stream<List<SqlNode>> sets(SqlCall call) {
        List<SqlNode> operands = call.getOperandList();
        if (call.getKind() == SqlKind.ROLLUP) {
            return IntStream.rangeClosed(0, operands.size()).mapToObj(size -> operands.subList(0, size));
        }
        List<List<List<SqlNode>>> choices = operands.stream()
                .map(key -> List.of(List.of(key), List.<SqlNode>of()))
                .toList();
        return Lists.cartesianProduct(choices).stream()
                .map(chosen -> chosen.stream().flatMap(List::stream).toList());
    }

    private static SqlNode tuple(List<SqlNode> set, SqlParserPos place) {
        return set.isEmpty() ? new SqlNodeList(place) : SqlStdOperatorTable.ROW.createCall(place, keys(set));
    }

    private static List<SqlNode> keys(List<SqlNode> operands) {
        return operands.stream()
                .flatMap(key ->
                        key.getKind() == SqlKind.ROW ? ((SqlCall) key).getOperandList().stream() : Stream.of(key))
                .toList();
    }
}
