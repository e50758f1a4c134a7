package dev.reckon.optimizer.order.search;

import static org.apache.calcite.sql.fun.SqlStdOperatorTable.COALESCE;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.EQUALS;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.IS_NOT_DISTINCT_FROM;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.IS_NOT_FALSE;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.IS_NULL;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.LESS_THAN_OR_EQUAL;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.OR;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.PLUS;

import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.plan.Plans;
import dev.reckon.testing.TestCatalog;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Makes join trees of every shape and type over small tables that have NULLs, repeats and unmatched rows. */
final class RandomJoins {
    private static final int TABLES = 6;
    private static final List<JoinRelType> TYPES = List.of(
            JoinRelType.INNER,
            JoinRelType.INNER,
            JoinRelType.INNER,
            JoinRelType.INNER,
            JoinRelType.LEFT,
            JoinRelType.LEFT,
            JoinRelType.LEFT,
            JoinRelType.RIGHT,
            JoinRelType.RIGHT,
            JoinRelType.SEMI,
            JoinRelType.ANTI,
            JoinRelType.LEFT_MARK,
            JoinRelType.FULL);

    private final List<TableScan> scans = new ArrayList<>();
    private final RexBuilder rex;
    private final Random random;

    /** The last table is empty. */
    static TestCatalog catalog() {
        TestCatalog catalog = new TestCatalog();
        Random random = new Random(7);
        for (int table = 0; table < TABLES; table++) {
            List<List<Integer>> rows = new ArrayList<>();
            while (rows.size() < (table == TABLES - 1 ? 0 : 3 + table)) {
                rows.add(Arrays.asList(value(random), value(random), value(random)));
            }
            catalog.table("t" + table, "a INTEGER, b INTEGER, c INTEGER", rows);
        }
        return catalog;
    }

    private static Integer value(Random random) {
        return random.nextInt(6) == 0 ? null : random.nextInt(4);
    }

    RandomJoins(TestCatalog catalog, long seed) {
        String tables =
                IntStream.range(0, TABLES).mapToObj(table -> "t" + table).collect(Collectors.joining(", "));
        collectScans(catalog.convert("SELECT 1 FROM " + tables));
        this.rex = scans.getFirst().getCluster().getRexBuilder();
        this.random = new Random(seed);
    }

    private void collectScans(RelNode rel) {
        if (rel instanceof TableScan scan) {
            scans.add(scan);
        }
        rel.getInputs().forEach(this::collectScans);
    }

    RelNode tree(int tables) {
        if (tables == 1) {
            TableScan scan = scans.get(random.nextInt(random.nextInt(4) == 0 ? TABLES : TABLES - 1));
            return LogicalTableScan.create(scan.getCluster(), scan.getTable(), List.of());
        }
        int onLeft = 1 + random.nextInt(tables - 1);
        RelNode left = tree(onLeft);
        RelNode right = tree(tables - onLeft);
        JoinRelType type = TYPES.get(random.nextInt(TYPES.size()));
        RelNode join = LogicalJoin.create(left, right, List.of(), condition(left, right, type), Set.of(), type);
        return switch (random.nextInt(12)) {
            case 0 ->
                Plans.filter(
                        join,
                        List.of(rex.makeCall(
                                OR,
                                rex.makeCall(IS_NULL, column(join)),
                                rex.makeCall(LESS_THAN_OR_EQUAL, column(join), column(join)))));
            case 1 ->
                Plans.project(join, List.of(column(join), orZero(column(join)), column(join)), List.of("a", "b", "c"));
            default -> join;
        };
    }

    private RexNode condition(RelNode left, RelNode right, JoinRelType type) {
        RexNode a = column(left);
        RexNode b = Columns.shift(column(right), Plans.width(left));
        RexNode equal = rex.makeCall(EQUALS, a, b);
        if (type == JoinRelType.FULL || type == JoinRelType.LEFT_MARK) {
            return equal;
        }
        return switch (random.nextInt(14)) {
            case 0 -> rex.makeLiteral(true);
            case 1 -> rex.makeCall(IS_NOT_DISTINCT_FROM, a, b);
            case 2 -> rex.makeCall(EQUALS, orZero(a), orZero(b));
            case 3 -> rex.makeCall(LESS_THAN_OR_EQUAL, a, b);
            case 4 -> rex.makeCall(EQUALS, rex.makeCall(PLUS, a, column(left)), b);
            case 5 ->
                Conjuncts.and(
                        rex,
                        List.of(
                                equal,
                                rex.makeCall(EQUALS, column(left), Columns.shift(column(right), Plans.width(left)))));
            case 6 -> rex.makeCall(IS_NULL, random.nextBoolean() ? a : b);
            case 7 -> rex.makeCall(IS_NOT_FALSE, equal);
            default -> equal;
        };
    }

    /** Any integer column of a node. */
    RexNode column(RelNode rel) {
        RexInputRef column = RexInputRef.of(random.nextInt(Plans.width(rel)), rel.getRowType());
        return SqlTypeUtil.isIntType(column.getType()) ? column : column(rel);
    }

    RexNode orZero(RexNode value) {
        return rex.makeCall(COALESCE, value, rex.makeExactLiteral(BigDecimal.ZERO));
    }
}
