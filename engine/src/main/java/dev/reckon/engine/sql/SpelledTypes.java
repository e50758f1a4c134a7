package dev.reckon.engine.sql;

import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.catalog.Values;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** In PostgreSQL a string literal has no type of its own, and takes that of the values beside it. */
final class SpelledTypes {
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d{1,19}(\\.\\d{0,18})?|\\.\\d{1,18})");

    private SpelledTypes() {}

    /**
     * The type to cast each literal to, if all of them spell numbers, truth values or times like the values beside them.
     * Otherwise none.
     */
    static List<RelDataType> of(
            List<SqlCharStringLiteral> literals, List<RelDataType> beside, RelDataTypeFactory types) {
        List<RelDataType> typed =
                beside.stream().filter(type -> !SqlTypeUtil.isNull(type)).toList();
        if (typed.isEmpty() || typed.stream().anyMatch(SqlTypeUtil::isCharacter)) {
            return List.of();
        }
        RelDataType widest = typed.stream()
                .filter(type -> SqlTypeUtil.isApproximateNumeric(type) || SqlTypeUtil.isTimestamp(type))
                .findFirst()
                .orElse(typed.getFirst());
        List<RelDataType> spelled = literals.stream()
                .flatMap(literal -> of(literal, widest, types).stream())
                .toList();
        return spelled.size() == literals.size() ? spelled : List.of();
    }

    private static Optional<RelDataType> of(
            SqlCharStringLiteral literal, RelDataType beside, RelDataTypeFactory types) {
        String text = literal.getValueAs(String.class).strip();
        if (SqlTypeUtil.isExactNumeric(beside)) {
            // In its own type, a number loses no digits.
            return Optional.of(text)
                    .filter(NUMBER.asMatchPredicate())
                    .map(digits -> new BigDecimal(digits).toPlainString())
                    .map(digits -> SqlLiteral.createExactNumeric(digits, literal.getParserPosition())
                            .createSqlType(types));
        }
        return SqlTypeUtil.isNumeric(beside) || SqlTypeUtil.isBoolean(beside) || SqlTypeUtil.isDatetime(beside)
                ? Values.parse(text, ColumnType.of(beside.getSqlTypeName())).map(_ -> beside)
                : Optional.empty();
    }
}
