package dev.reckon.engine.sql;

import dev.reckon.engine.catalog.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** Counts a statement's terms as they will be once all is spelled out, and refuses what would grow too large. */
final class Growth {
    private final long most;
    private long terms;

    /** No statement is written with more terms than characters. */
    Growth(int characters) {
        this.most = (long) characters + Limits.REPEATED_TERMS;
    }

    /** Counts a term, and returns the count before it. */
    long enter() {
        add(1);
        return terms - 1;
    }

    /** Counts what a term repeats, once its operands are counted. */
    void leave(SqlNode term, long before) {
        if (term.getKind() == SqlKind.NULLIF || term.getKind() == SqlKind.BETWEEN) {
            add(terms - before);
        } else if (term instanceof SqlSelect select) {
            countAliases(select.getSelectList());
            if (select.getGroup() != null && product(select.getGroup()) > Limits.GROUPING_SETS) {
                throw Limits.exceeded(Limits.GROUPING_SETS, "grouping sets");
            }
        }
    }

    private void countAliases(List<SqlNode> items) {
        Map<String, Long> sizes = new HashMap<>();
        for (SqlNode item : items) {
            if (item.getKind() == SqlKind.AS && item instanceof SqlCall named) {
                long size = size(named.operand(0), sizes);
                sizes.put(Names.key(SqlValidatorUtil.alias(item, 0)), size);
            }
        }
    }

    private long size(@Nullable SqlNode term, Map<String, Long> aliases) {
        if (term instanceof SqlIdentifier name && name.isSimple()) {
            long size = aliases.getOrDefault(Names.key(name.getSimple()), 1L);
            add(size - 1);
            return size;
        }
        return 1
                + SelectShorthands.parts(term).stream()
                        .mapToLong(part -> size(part, aliases))
                        .sum();
    }

    private static double product(List<SqlNode> keys) {
        return keys.stream().mapToDouble(Growth::groupingSets).reduce(1, (a, b) -> a * b);
    }

    private static double groupingSets(SqlNode key) {
        List<SqlNode> parts = SelectShorthands.parts(key);
        return switch (key.getKind()) {
            case CUBE -> Math.pow(2, parts.size());
            case ROLLUP -> parts.size() + 1;
            case GROUPING_SETS ->
                parts.stream().mapToDouble(Growth::groupingSets).sum();
            case GROUP_BY_DISTINCT -> product(parts);
            default -> 1;
        };
    }

    private void add(long more) {
        terms += more;
        if (terms > most) {
            throw Limits.exceeded(Limits.REPEATED_TERMS, "terms that nested functions, CASE or aliases repeat");
        }
    }
}
