package dev.reckon.engine.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Takes apart the array after ANY or ALL. Calcite would take PostgreSQL's {@code '{a,b}'} for one string. */
final class ArrayElements {
    private static final Pattern ELEMENT =
            Pattern.compile("(?s)\\G\\s*+(?:\"((?:[^\"\\\\]|\\\\.)*+)\"\\s*+|([^\"\\\\{},]++))(?:,|}$)");

    private ArrayElements() {}

    /** The elements, if an array with any is written out. */
    static @Nullable SqlNodeList of(SqlNode array) {
        return switch (array) {
            case SqlCall call
            when call.getKind() == SqlKind.ARRAY_VALUE_CONSTRUCTOR && call.operandCount() > 0 ->
                new SqlNodeList(call.getOperandList(), call.getParserPosition());
            case SqlCharStringLiteral text
            when text.getValueAs(String.class).strip().startsWith("{") -> parse(text);
            case SqlDynamicParam mark ->
                throw SqlErrors.at(mark, "A parameter cannot be an array. Write one for each value, as in ARRAY[?, ?]");
            default -> null;
        };
    }

    private static SqlNodeList parse(SqlCharStringLiteral literal) {
        String text = literal.getValueAs(String.class).strip();
        List<SqlNode> elements = new ArrayList<>();
        Matcher element = ELEMENT.matcher(text).region(1, text.length());
        int read = 0;
        for (; element.find(); read = element.end()) {
            elements.add(literalOf(element, literal.getParserPosition()));
        }
        if (read < text.length() || !text.endsWith("}")) {
            throw SqlErrors.at(literal, "Expected an array of one or more values, such as '{a,\"b, c\"}'");
        }
        return new SqlNodeList(elements, literal.getParserPosition());
    }

    private static SqlLiteral literalOf(Matcher element, SqlParserPos at) {
        if (element.group(1) != null) {
            return SqlLiteral.createCharString(element.group(1).replaceAll("(?s)\\\\(.)", "$1"), at);
        }
        String bare = element.group(2).strip();
        return bare.equalsIgnoreCase("null") ? SqlLiteral.createNull(at) : SqlLiteral.createCharString(bare, at);
    }
}
