package dev.reckon.engine.sql;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlNameMatchers;
import org.jspecify.annotations.Nullable;

/**
 * Matches the names of one statement in any letter case, as Calcite's own matcher does. Calcite looks each column up a
 * dozen times, and compares it with every other of its row, which is most of the time that wide rows take.
 */
final class NameMatcher implements SqlNameMatcher {
    private static final int WIDE_ROW = 16;
    private static final int ASCII_END = 0x80;
    private static final int LETTER_CASE_BIT = 0x20;

    private final SqlNameMatcher standard = SqlNameMatchers.withCaseSensitive(false);
    private final IdentityHashMap<RelDataType, Map<String, RelDataTypeField>> fieldsByName = new IdentityHashMap<>();

    @Override
    public boolean matches(String one, String other) {
        int last = one.length() - 1;
        if (other.length() != one.length()) {
            return false;
        }
        // The names of a wide row tend to differ at their ends.
        return (last < 0 || mayMatch(one.charAt(last), other.charAt(last))) && one.equalsIgnoreCase(other);
    }

    private static boolean mayMatch(char one, char other) {
        return (one | other) >= ASCII_END || (one | LETTER_CASE_BIT) == (other | LETTER_CASE_BIT);
    }

    @Override
    public @Nullable RelDataTypeField field(RelDataType row, String name) {
        RelDataTypeField field = row.isStruct() && row.getFieldCount() >= WIDE_ROW
                ? fieldsByName.computeIfAbsent(row, NameMatcher::index).get(name)
                : null;
        return field != null ? field : standard.field(row, name);
    }

    private static Map<String, RelDataTypeField> index(RelDataType row) {
        Map<String, RelDataTypeField> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        row.getFieldList().forEach(field -> fields.putIfAbsent(field.getName(), field));
        return fields;
    }

    @Override
    public boolean isCaseSensitive() {
        return false;
    }

    @Override
    public <K extends List<String>, V> @Nullable V get(Map<K, V> map, List<String> prefix, List<String> names) {
        return standard.get(map, prefix, names);
    }

    @Override
    public String bestString() {
        return standard.bestString();
    }

    @Override
    public int frequency(Iterable<String> names, String name) {
        return standard.frequency(names, name);
    }

    @Override
    public Set<String> createSet() {
        return standard.createSet();
    }
}
