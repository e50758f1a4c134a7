package dev.reckon.engine.sql;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/** The parser takes any number after LIMIT and OFFSET, but all later steps take it for a whole one of 64 bits. */
final class RowCounts {
    private static final BigDecimal MOST = BigDecimal.valueOf(Long.MAX_VALUE);

    private RowCounts() {}

    /** Rounds them, as PostgreSQL does. */
    static void round(SqlSelect select) {
        select.setFetch(rounded(select.getFetch()));
        select.setOffset(rounded(select.getOffset()));
    }

    private static @Nullable SqlNode rounded(@Nullable SqlNode count) {
        if (!(count instanceof SqlNumericLiteral number)) {
            return count;
        }
        BigDecimal whole = number.getValueAs(BigDecimal.class).min(MOST).setScale(0, RoundingMode.HALF_UP);
        return SqlLiteral.createExactNumeric(whole.toPlainString(), number.getParserPosition());
    }
}
