package dev.reckon.engine.sql;

import com.google.common.primitives.Longs;
import dev.reckon.optimizer.sketch.SketchAggregate;
import dev.reckon.optimizer.sketch.SketchFunction;
import dev.reckon.stats.sketch.SketchException;
import dev.reckon.stats.sketch.SketchFamily;
import dev.reckon.stats.sketch.SketchType;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.util.Optionality;

/** Calls of the sketch aggregates, with the size that was written as their last argument moved into the operator. */
final class SketchCalls {
    static final SqlOperatorTable FUNCTIONS = SqlOperatorTables.of(SketchFunction.ALL);

    /** Stands for one of Pinot's aggregates until its argument has a type: those merge bytes and sketch all else. */
    private static final class Undecided extends SqlAggFunction {
        final SketchType type;

        Undecided(SketchType type) {
            super(
                    SketchAggregate.building(type).getName(),
                    null,
                    SqlKind.OTHER_FUNCTION,
                    null,
                    null,
                    null,
                    SqlFunctionCategory.SYSTEM,
                    false,
                    false,
                    Optionality.FORBIDDEN);
            this.type = type;
        }
    }

    private SketchCalls() {}

    static SqlCall building(SqlCall call, SketchFamily family) {
        int values = family == SketchFamily.TUPLE ? 2 : 1;
        AggregateSpellings.requireArguments(
                call,
                values,
                values + 1,
                (values == 2 ? "value, summand" : "value") + " [, " + family.parameter() + "]");
        return AggregateSpellings.as(
                SketchAggregate.building(typeOf(call, family, values)),
                call,
                call.getOperandList().subList(0, values));
    }

    static SqlCall merging(SqlCall call, SketchFamily family) {
        AggregateSpellings.requireArguments(call, 1, 2, "sketch [, " + family.parameter() + "]");
        return AggregateSpellings.as(
                SketchAggregate.merging(typeOf(call, family, 1)),
                call,
                call.getOperandList().subList(0, 1));
    }

    /** A call that {@link #decide} settles later. */
    static SqlCall buildingOrMerging(SqlCall call, SketchFamily family, int sizePosition) {
        return AggregateSpellings.as(
                new Undecided(typeOf(call, family, sizePosition)),
                call,
                call.getOperandList().subList(0, 1));
    }

    /** Settles an aggregate, with or without clauses, if it is one of {@link #buildingOrMerging}. */
    static void decide(SqlBasicCall call, Function<SqlNode, RelDataType> typeOf) {
        SqlNode inner = call;
        while (AggregateSpellings.isClause(inner)) {
            inner = ((SqlCall) inner).operand(0);
        }
        if (inner instanceof SqlBasicCall aggregate && aggregate.getOperator() instanceof Undecided undecided) {
            aggregate.setOperator(
                    SqlTypeUtil.isBinary(typeOf.apply(aggregate.operand(0)))
                            ? SketchAggregate.merging(undecided.type)
                            : SketchAggregate.building(undecided.type));
        }
    }

    /** The size is a whole number, or as Pinot has it, {@code 'nominalEntries=4096'}. */
    private static SketchType typeOf(SqlCall call, SketchFamily family, int position) {
        if (position >= call.operandCount()) {
            return family.byDefault();
        }
        SqlNode written = call.operand(position);
        Long size = Longs.tryParse(
                switch (written) {
                    case SqlNumericLiteral number -> number.toValue();
                    case SqlCharStringLiteral text ->
                        text.getValueAs(String.class)
                                .replaceAll("(?i)^\\s*" + family.parameter() + "\\s*=\\s*|[\\s;]+$", "");
                    default -> "";
                });
        if (size == null) {
            throw SqlErrors.at(
                    written,
                    "Expected the sketch's size, written as %1$d or '%2$s=%1$d'"
                            .formatted(family.byDefault().size(), family.parameter()));
        }
        try {
            return family.sized(size);
        } catch (SketchException e) {
            throw SqlErrors.at(written, String.valueOf(e.getMessage()));
        }
    }
}
