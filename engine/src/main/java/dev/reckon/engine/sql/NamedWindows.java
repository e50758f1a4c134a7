package dev.reckon.engine.sql;

import com.google.common.collect.Sets;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidator;

/**
 * Spells out a window that builds on a named one, as in {@code OVER (w ROWS 1 PRECEDING)}. Calcite would lose its frame,
 * and whatever the named one builds on in turn.
 */
final class NamedWindows {
    private NamedWindows() {}

    static SqlWindow resolve(SqlWindow written, Function<SqlIdentifier, SqlWindow> named, SqlValidator validator) {
        if (written.getRefName() == null) {
            return written;
        }
        Set<SqlWindow> seen = Sets.newIdentityHashSet();
        SqlWindow keys = written;
        for (SqlIdentifier name = written.getRefName(); name != null; ) {
            SqlWindow base = named.apply(name);
            if (!seen.add(base)) {
                throw SqlErrors.at(name, "The window " + name + " builds on itself");
            }
            keys = keys.overlay(base, validator);
            name = base.getRefName();
        }
        SqlParserPos at = written.getParserPosition();
        return SqlWindow.create(
                written.getDeclName(),
                null,
                keys.getPartitionList(),
                keys.getOrderList(),
                SqlLiteral.createBoolean(written.isRows(), at),
                written.getLowerBound(),
                written.getUpperBound(),
                null,
                written.getExclude(),
                at);
    }
}
