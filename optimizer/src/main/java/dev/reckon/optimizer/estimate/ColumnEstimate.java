package dev.reckon.optimizer.estimate;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.reckon.optimizer.interpret.range.Limits;
import dev.reckon.optimizer.interpret.range.Restriction;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** What a column of some operator is expected to hold. */
public final class ColumnEstimate {
    /** The share of NULLs in a nullable column without statistics. */
    private static final double GUESSED_NULLS = 0.05;

    private static final double GUESSED_STRING_BYTES = 24;
    private static final double FEW_VALUES = 200;
    private static final double GUESSED_ROWS_A_VALUE = 10;

    private static final int MOST_SUBSETS = 4;

    private final Spread values;
    private final double distinct;
    private final double nullFraction;
    private final double width;
    private final @Nullable Origin origin;
    private final List<ColumnEstimate> fields;
    private final List<Subset> subsets;

    ColumnEstimate(
            Spread values,
            double distinct,
            double nullFraction,
            double width,
            @Nullable Origin origin,
            List<ColumnEstimate> fields) {
        this(values, distinct, nullFraction, width, origin, fields, List.of());
    }

    private ColumnEstimate(
            Spread values,
            double distinct,
            double nullFraction,
            double width,
            @Nullable Origin origin,
            List<ColumnEstimate> fields,
            List<Subset> subsets) {
        this.subsets = subsets;
        this.values = values;
        this.nullFraction = values.range().hasValues() ? Math.clamp(nullFraction, 0, 1) : 1;
        this.distinct = this.nullFraction == 1 ? 0 : Math.max(1, Math.min(distinct, values.domain()));
        this.width = width;
        this.origin = origin;
        this.fields = fields;
    }

    /** A computed column, in which every one of the values turns up. */
    static ColumnEstimate of(RelDataType type, Spread values, double nullFraction) {
        return new ColumnEstimate(values, values.domain(), nullFraction, guessWidth(type), null, List.of());
    }

    /** A column of which only the type and the number of rows are known. */
    static ColumnEstimate guess(RelDataType type, double rows) {
        double domain = Math.min(capacity(type), Math.max(Math.min(rows, FEW_VALUES), rows / GUESSED_ROWS_A_VALUE));
        ValueSet range = type.getSqlTypeName() == SqlTypeName.BOOLEAN ? Limits.of(type) : ValueSet.NOT_NULL;
        return of(type, Spread.even(ValueTypes.of(type), range, domain, true), type.isNullable() ? GUESSED_NULLS : 0);
    }

    /** How many values a type has, if that is few enough to matter. */
    static double capacity(RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case BOOLEAN -> 2;
            case TINYINT -> 256;
            case SMALLINT -> 65_536;
            default -> RowEstimate.MAX_ROWS;
        };
    }

    private static double guessWidth(RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case BOOLEAN, TINYINT -> 1;
            case SMALLINT -> 2;
            case INTEGER, REAL, DATE -> 4;
            case CHAR, VARCHAR, BINARY, VARBINARY ->
                type.getPrecision() > 0 ? Math.min(type.getPrecision(), GUESSED_STRING_BYTES) : GUESSED_STRING_BYTES;
            case ROW ->
                type.getFieldList().stream()
                        .mapToDouble(field -> guessWidth(field.getType()))
                        .sum();
            case ARRAY, MULTISET, MAP -> 4 * GUESSED_STRING_BYTES;
            default -> ValueTypes.of(type).layout() == Kind.Layout.BYTES ? 16 : 8;
        };
    }

    /** The number of different values other than NULL. */
    public double distinct() {
        return distinct;
    }

    /** The share of rows that are NULL. */
    public double nullFraction() {
        return nullFraction;
    }

    /** The mean bytes of a value. */
    public double width() {
        return width;
    }

    /** Where the values other than NULL are expected to lie. Unlike a fact, it may be wrong. */
    public ValueSet range() {
        return values.range();
    }

    /** One line for EXPLAIN. The range comes from exact bounds and the query's literals, never from a sample. */
    public String describe() {
        Value low = range().low();
        Value high = range().high();
        String bounds = low == null && high == null ? "" : "%s..%s, ".formatted(text(low), text(high));
        return String.format(Locale.ROOT, "%s%,.0f distinct, %.1f%% null", bounds, distinct, 100 * nullFraction);
    }

    private String text(@Nullable Value end) {
        return end == null
                ? ""
                : Ascii.truncate(
                        CharMatcher.javaIsoControl().replaceFrom(values.type().format(end), ' '), 32, "~");
    }

    @Override
    public String toString() {
        return describe();
    }

    Spread values() {
        return values;
    }

    @Nullable
    Origin origin() {
        return origin;
    }

    /** The fields of a ROW, if they are known. */
    List<ColumnEstimate> fields() {
        return fields;
    }

    /** The sets that its values keep to, beyond its range. */
    List<Subset> subsets() {
        return subsets;
    }

    boolean keepsTo(Subset subset) {
        return subsets.stream().anyMatch(subset::isSame);
    }

    /** The groups that this column makes by itself, NULL among them. */
    double groups() {
        return distinct + Math.min(1, nullFraction * 1e6);
    }

    /** The shares of the rows for which a restriction of this column is TRUE and NULL. */
    Selectivity test(Restriction restriction) {
        double whenTrue = share(restriction.whenTrue());
        ValueSet whenNull = restriction.whenNull();
        return new Selectivity(
                whenTrue, whenNull.hasValues() ? 1 - whenTrue - share(restriction.whenFalse()) : share(whenNull));
    }

    /** The share of the rows that hold one of some values. */
    double share(ValueSet set) {
        return values.share(set) * (1 - nullFraction) + (set.hasNull() ? nullFraction : 0);
    }

    /** This column in the rows that hold one of some values. */
    ColumnEstimate within(ValueSet set) {
        double nulls = set.hasNull() && nullFraction > 0 ? nullFraction / share(set) : 0;
        return withValues(values.within(set)).withNullFraction(nulls);
    }

    /** This column with only some of its values. */
    ColumnEstimate withValues(Spread part) {
        if (part == values) {
            return this;
        }
        double left = distinct * part.domain() / Math.max(1, values.domain());
        return new ColumnEstimate(
                part, left, nullFraction, width, origin == null ? null : origin.narrowed(), fields, subsets);
    }

    /** This column when each of so many rows is kept with some chance, whatever it holds. */
    ColumnEstimate thinned(double rows, double kept) {
        return kept >= 1 ? this : withDistinct(Chance.valuesLeft(distinct, rows * (1 - nullFraction), kept));
    }

    /** This column when NULLs make up a further share of the rows. */
    ColumnEstimate padded(double share) {
        return withNullFraction(nullFraction * (1 - share) + share);
    }

    /** This column, known to keep to some more sets. */
    ColumnEstimate inside(List<Subset> more) {
        List<Subset> all = new ArrayList<>(subsets);
        for (Subset subset : more) {
            if (all.size() < MOST_SUBSETS && all.stream().noneMatch(subset::isSame)) {
                all.add(subset);
            }
        }
        return all.size() == subsets.size()
                ? this
                : new ColumnEstimate(values, distinct, nullFraction, width, origin, fields, all);
    }

    ColumnEstimate withDistinct(double count) {
        return count == distinct
                ? this
                : new ColumnEstimate(values, count, nullFraction, width, origin, fields, subsets);
    }

    ColumnEstimate withNullFraction(double share) {
        return share == nullFraction
                ? this
                : new ColumnEstimate(values, distinct, share, width, origin, fields, subsets);
    }

    ColumnEstimate withWidth(double bytes) {
        return new ColumnEstimate(values, distinct, nullFraction, bytes, origin, fields, subsets);
    }
}
