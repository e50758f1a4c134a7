package dev.reckon.engine.backend.sql;

import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * A call of a scalar function or operator, whose operands are already written.
 *
 * @param rex the call in the plan
 * @param operands the SQL of each operand; a flag such as YEAR or LEADING is its bare word
 * @param dialect the engine's dialect
 */
public record Call(RexCall rex, List<String> operands, Dialect dialect) {
    private static final Pattern PLACE = Pattern.compile("\\{(\\d)}");

    /** What kind of call it is. */
    public SqlKind kind() {
        return rex.getKind();
    }

    /** The operator's name, in capitals. */
    public String name() {
        return rex.getOperator().getName().toUpperCase(Locale.ROOT);
    }

    /** Whether it is the form of a regular-expression match that says "does not". */
    public boolean isNegated() {
        return name().startsWith("NEGATED");
    }

    /** The type of the result. */
    public RelDataType type() {
        return rex.getType();
    }

    /** The type of an operand. */
    public RelDataType type(int operand) {
        return rex.getOperands().get(operand).getType();
    }

    /** The SQL of an operand. */
    public String operand(int operand) {
        return operands.get(operand);
    }

    /** The value of an operand, if that is a string literal. */
    public @Nullable String text(int operand) {
        return rex.getOperands().get(operand) instanceof RexLiteral literal ? literal.getValueAs(String.class) : null;
    }

    /** An operand as the result's type. */
    public String widened(int operand) {
        return dialect.coerce(operand(operand), type(operand), type());
    }

    /** Every operand as the result's type. */
    public List<String> widened() {
        return IntStream.range(0, operands.size()).mapToObj(this::widened).toList();
    }

    /** A template with operands in the place of {@code {0}}, {@code {1}} and so on. */
    public String fill(String template) {
        return PLACE.matcher(template)
                .replaceAll(place -> Matcher.quoteReplacement(operand(Integer.parseInt(place.group(1)))));
    }

    /** A comparison of two rows in three-valued logic, for an engine that takes a NULL field for a value like any other. */
    public String fieldByField() {
        return compareFields(0);
    }

    private String compareFields(int from) {
        UnaryOperator<String> test =
                operator -> dialect.field(operand(0), from) + operator + dialect.field(operand(1), from);
        if (from == type(0).getFieldCount() - 1) {
            return "(" + test.apply(" " + kind().sql + " ") + ")";
        }
        String rest = compareFields(from + 1);
        return switch (kind()) {
            case EQUALS -> "(" + test.apply(" = ") + " AND " + rest + ")";
            case NOT_EQUALS -> "(" + test.apply(" <> ") + " OR " + rest + ")";
            default ->
                "CASE WHEN %s THEN %s ELSE %s END"
                        .formatted(test.apply(" = "), rest, test.apply(" " + kind().sql + " "));
        };
    }

    /** A filled template, cast to the result's type. */
    public String typed(String template) {
        return dialect.cast(fill(template), type());
    }

    /** A function of another name over the same operands, cast to the result's type. */
    public String renamed(String function) {
        return dialect.cast(function + "(" + String.join(", ", operands) + ")", type());
    }
}
