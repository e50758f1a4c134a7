package dev.reckon.optimizer.rollup;

import dev.reckon.optimizer.reaggregate.Arithmetic;
import dev.reckon.optimizer.rollup.Content.Kind;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.plan.Plans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * The columns of the rows that take the source's place, which each level and the source give alike. They are gathered as
 * the query's expressions are put in their terms, and until then are numbered after all of the spine's.
 */
final class Partials {
    /** One of the columns. */
    sealed interface Column {}

    /** An expression of the source's dimensions and time. */
    record GroupKey(RexNode expression) implements Column {}

    /** An aggregate of the source's rows. */
    record Measure(Content content) implements Column {}

    private final Spine spine;
    private final Demand demand;
    private final int timeColumn;
    private final RexBuilder rex;
    private final List<Column> columns = new ArrayList<>();
    private final List<RelDataType> types = new ArrayList<>();
    private final Map<Column, RexNode> references = new HashMap<>();

    Partials(Spine spine, Demand demand, int timeColumn) {
        this.spine = spine;
        this.demand = demand;
        this.timeColumn = timeColumn;
        this.rex = spine.source().getCluster().getRexBuilder();
    }

    List<Column> columns() {
        return columns;
    }

    /** An expression that is to be the same on all the rows that one stands for. */
    RexNode constant(RexNode expression) {
        demand.needConstant(expression);
        return Columns.replace(expression, column -> spine.isOfSource(column) ? key(column) : column);
    }

    /** The same for a group's key. Where it can, it is computed first, so that the source's rows are grouped by it. */
    RexNode groupKey(RexNode expression) {
        if (spine.hasJoins()) {
            return constant(expression);
        }
        demand.needConstant(expression);
        return key(expression);
    }

    RexNode measure(Content content) {
        return reference(new Measure(demand.need(content)), typeOf(content));
    }

    /** An expression over these columns, and then those that the spine's joins add. */
    RexNode renumber(RexNode expression) {
        int first = spine.firstUnused();
        int shift = columns.size() - Plans.width(spine.source());
        return Columns.remap(expression, column -> column >= first ? column - first : column + shift);
    }

    /** These columns, from an expression for each. */
    RelNode project(RelNode input, List<RexNode> expressions) {
        List<String> sourceNames = spine.source().getRowType().getFieldNames();
        RelDataTypeFactory.Builder row = rex.getTypeFactory().builder();
        for (int i = 0; i < columns.size(); i++) {
            row.add(nameOf(columns.get(i), sourceNames), types.get(i));
        }
        return Plans.projectAs(input, expressions, row.uniquify().build());
    }

    private RexNode key(RexNode expression) {
        return reference(new GroupKey(expression), expression.getType());
    }

    private RexNode reference(Column column, RelDataType type) {
        return references.computeIfAbsent(column, _ -> {
            columns.add(column);
            types.add(type);
            return new RexInputRef(spine.firstUnused() + columns.size() - 1, type);
        });
    }

    private RelDataType typeOf(Content content) {
        RelDataTypeFactory factory = rex.getTypeFactory();
        RelDataType type = switch (content.kind()) {
            case ROWS, COUNT -> factory.createSqlType(SqlTypeName.BIGINT);
            case SUM -> {
                RexNode value = Plans.column(spine.source(), content.source());
                yield new Arithmetic(rex).asSum(value, value.getType()).getType();
            }
            case KEY, MIN, MAX, FIRST, LAST ->
                Plans.column(spine.source(), content.source()).getType();
            case FIRST_TIME, LAST_TIME ->
                Plans.column(spine.source(), timeColumn).getType();
            case SKETCH -> factory.createSqlType(SqlTypeName.VARBINARY);
        };
        return factory.createTypeWithNullability(type, true);
    }

    private static String nameOf(Column column, List<String> sourceNames) {
        return switch (column) {
            case GroupKey(RexInputRef dimension) -> sourceNames.get(dimension.getIndex());
            case GroupKey _ -> "key";
            case Measure(Content content) when content.kind() == Kind.ROWS -> "rows";
            case Measure(Content content) ->
                sourceNames.get(content.source()) + "_" + content.kind().name().toLowerCase(Locale.ROOT);
        };
    }
}
