package dev.reckon.optimizer.interpret;

import dev.reckon.optimizer.interpret.range.Dates;
import dev.reckon.optimizer.interpret.range.Limits;
import dev.reckon.optimizer.interpret.range.NumberLine;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import dev.reckon.optimizer.target.Semantics;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Pattern;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** A cast. Engines round, cut, parse and print in different ways, so a proven cast does only the plainest of that. */
final class Conversion implements Scalar {
    private static final Pattern INTEGER = Pattern.compile("[-+]?\\d{1,38}");
    private static final Pattern DECIMAL = Pattern.compile("[-+]?\\d{1,38}(\\.\\d{1,38})?");
    private static final Pattern FLOAT = Pattern.compile("[-+]?\\d{1,38}(\\.\\d{1,38})?([eE][-+]?\\d)?");
    private static final Pattern DATE = Pattern.compile("(?!0000)\\d{4}-\\d\\d-\\d\\d");
    private static final Pattern TIME = Pattern.compile("\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,6})?");
    private static final Pattern TIMESTAMP = Pattern.compile(DATE + "( " + TIME + ")?");
    private static final Pattern BOOLEAN = Pattern.compile("true|false|TRUE|FALSE");

    private final ValueType source;
    private final ValueType target;
    private final RelDataType sqlType;
    private final ValueSet limits;
    private final Semantics semantics;
    private final boolean proven;

    Conversion(ValueType source, RelDataType to, Semantics semantics, boolean proven) {
        this.source = source;
        this.target = ValueTypes.of(to);
        this.sqlType = to;
        this.limits = Limits.of(to);
        this.semantics = semantics;
        this.proven = proven;
    }

    @Override
    public @Nullable Value apply(Value[] arguments) {
        Value value = arguments[0];
        Value result;
        if (target.kind() == Kind.STRING) {
            result = print(value);
        } else if (source.kind() == Kind.STRING) {
            result = parse(value.toString());
        } else {
            result = NumberLine.isShared(source, target) ? convert(source, value) : null;
        }
        return limits.contains(result) ? result : null;
    }

    private @Nullable Value convert(ValueType from, Value value) {
        return switch (target.kind()) {
            case INTEGER, DECIMAL, WIDE_DECIMAL, TIME, TIMESTAMP -> {
                if (value instanceof Value.OfDouble(double number) && !Double.isFinite(number)) {
                    yield null;
                }
                RoundingMode nearest = from.kind() == Kind.FLOAT ? RoundingMode.HALF_EVEN : RoundingMode.HALF_UP;
                int digits = ValueTypes.isExactNumber(target) ? target.scale() : sqlType.getPrecision();
                BigDecimal rounded =
                        NumberLine.place(from, value).setScale(digits, proven ? RoundingMode.UNNECESSARY : nearest);
                yield target.fromDecimal(rounded).orElse(null);
            }
            case FLOAT -> toFloat(from, value);
            case DATE -> Value.of(Math.floorDiv(((Value.OfLong) value).value(), Dates.perDay(from)));
            case BOOLEAN, UUID -> value;
            case STRING, BINARY, OPAQUE -> null;
        };
    }

    private @Nullable Value toFloat(ValueType from, Value value) {
        boolean single = ValueTypes.isSinglePrecision(sqlType);
        if (value instanceof Value.OfDouble(double number)) {
            double result = single ? (float) number : number;
            return Double.isFinite(result) == Double.isFinite(number) ? Value.of(result) : null;
        }
        BigDecimal number = from.toDecimal(value);
        // An engine that divides the digits by a power of ten rounds twice, unless a float holds both exactly.
        if (proven && number.scale() > 0 && Math.max(number.precision(), number.scale()) > (single ? 7 : 15)) {
            return null;
        }
        return Value.of(single ? number.floatValue() : number.doubleValue());
    }

    private @Nullable Value parse(String text) {
        Pattern plain = switch (target.kind()) {
            case INTEGER -> INTEGER;
            case DECIMAL, WIDE_DECIMAL -> DECIMAL;
            case FLOAT -> FLOAT;
            case DATE -> DATE;
            case TIME -> TIME;
            case TIMESTAMP -> TIMESTAMP;
            case BOOLEAN -> BOOLEAN;
            case STRING, BINARY, UUID, OPAQUE -> null;
        };
        if (plain == null || !plain.matcher(proven ? text : text.strip()).matches()) {
            return null;
        }
        if (ValueTypes.isSinglePrecision(sqlType)) {
            return proven ? null : Value.of(Float.parseFloat(text));
        }
        return target.parse(text.strip()).map(value -> convert(target, value)).orElse(null);
    }

    private @Nullable Value print(Value value) {
        boolean agreed = switch (source.kind()) {
            case STRING, INTEGER -> true;
            case DATE -> Dates.isOrdinary(((Value.OfLong) value).value());
            default -> false;
        };
        if (proven && !agreed) {
            return null;
        }
        String text = source.format(value);
        int length = text.codePointCount(0, text.length());
        int room = sqlType.getPrecision() == RelDataType.PRECISION_NOT_SPECIFIED ? length : sqlType.getPrecision();
        if (length > room) {
            return proven ? null : Value.of(text.substring(0, text.offsetByCodePoints(0, room)));
        }
        boolean paddingMatters = text.endsWith(" ") || (sqlType.getSqlTypeName() == SqlTypeName.CHAR && length < room);
        return paddingMatters && !semantics.stringsByCodePoint() ? null : Value.of(text);
    }
}
