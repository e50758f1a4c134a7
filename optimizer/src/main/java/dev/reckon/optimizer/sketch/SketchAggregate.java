package dev.reckon.optimizer.sketch;

import dev.reckon.rules.function.DeclaredAggregate;
import dev.reckon.stats.sketch.SketchFamily;
import dev.reckon.stats.sketch.SketchType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlOperandTypeChecker;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeTransforms;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;

/**
 * An aggregate that gives a sketch's bytes, of values or of other sketches. It skips NULLs, and gives NULL for no
 * values, as SUM does.
 *
 * <p>The size is part of the operator, not an argument, so that no rewrite can part the two. The name shows any size
 * but the default, as in {@code THETA_SKETCH<4096>}, and operators of one name are equal.
 */
public final class SketchAggregate extends SqlAggFunction implements DeclaredAggregate {
    private final SketchType type;
    private final boolean merges;

    private SketchAggregate(SketchType type, boolean merges) {
        super(
                nameOf(type, merges) + (type.equals(type.family().byDefault()) ? "" : "<" + type.size() + ">"),
                null,
                SqlKind.OTHER_FUNCTION,
                ReturnTypes.explicit(SqlTypeName.VARBINARY).andThen(SqlTypeTransforms.FORCE_NULLABLE),
                null,
                merges ? OperandTypes.BINARY : values(type.family()),
                SqlFunctionCategory.SYSTEM,
                false,
                false,
                Optionality.FORBIDDEN);
        this.type = type;
        this.merges = merges;
    }

    /** {@code f(value)}, or for a tuple sketch {@code f(value, summand)}, where a NULL summand adds nothing. */
    public static SketchAggregate building(SketchType type) {
        return new SketchAggregate(type, false);
    }

    /** {@code f(sketch)}, which takes sketches of the family of any size. */
    public static SketchAggregate merging(SketchType type) {
        return new SketchAggregate(type, true);
    }

    /** The family and size of the result. */
    public SketchType type() {
        return type;
    }

    /** Whether it takes sketches rather than values. */
    public boolean merges() {
        return merges;
    }

    /** The name as queries write it. */
    public String nameWithoutSize() {
        return nameOf(type, merges);
    }

    @Override
    public boolean ignoresRepeats() {
        return type.family().ignoresDuplicates();
    }

    /** What combines this function's results for parts of a group into its result for the whole. */
    @Override
    public SketchAggregate getRollup() {
        return merging(type);
    }

    /** No table of functions could list every size, so there is nothing to look up. */
    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
        call.getOperandList().forEach(operand -> validator.deriveType(scope, operand));
        return validateOperands(validator, scope, call);
    }

    private static String nameOf(SketchType type, boolean merges) {
        return type.family() + (merges ? "_MERGE" : "_SKETCH");
    }

    private static SqlOperandTypeChecker values(SketchFamily family) {
        return switch (family) {
            case THETA, HLL, CPC -> OperandTypes.ANY;
            case TUPLE -> OperandTypes.family(SqlTypeFamily.ANY, SqlTypeFamily.INTEGER);
            case KLL -> OperandTypes.NUMERIC;
        };
    }
}
