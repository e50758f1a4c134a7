package dev.reckon.stats.value;

import java.util.Arrays;

/** Places a value between two others on a line. */
final class Interpolation {
    private static final int BYTES_THAT_MATTER = 6;

    private Interpolation() {}

    static double position(Value low, Value value, Value high) {
        return switch (value) {
            case Value.OfLong(long number) ->
                share(
                        distance(((Value.OfLong) low).value(), number),
                        distance(((Value.OfLong) low).value(), ((Value.OfLong) high).value()));
            case Value.OfDouble(double number) -> {
                // Halved, as the whole range of doubles is too wide to subtract.
                double start = ((Value.OfDouble) low).value() / 2;
                yield share(number / 2 - start, ((Value.OfDouble) high).value() / 2 - start);
            }
            case Value.OfBytes(byte[] bytes) ->
                position(((Value.OfBytes) low).bytes(), bytes, ((Value.OfBytes) high).bytes());
        };
    }

    private static double distance(long from, long to) {
        return 2.0 * ((to >> 1) - (from >> 1)) + ((to & 1) - (from & 1));
    }

    private static double position(byte[] low, byte[] value, byte[] high) {
        int shared = Math.max(0, Arrays.mismatch(low, high));
        double start = leadingBytes(low, shared);
        return share(leadingBytes(value, shared) - start, leadingBytes(high, shared) - start);
    }

    private static double leadingBytes(byte[] bytes, int skipped) {
        double number = 0;
        for (int i = skipped; i < skipped + BYTES_THAT_MATTER; i++) {
            number = number * 256 + (i < bytes.length ? Byte.toUnsignedInt(bytes[i]) : 0);
        }
        return number;
    }

    private static double share(double part, double whole) {
        double share = part / whole;
        return Double.isNaN(share) ? 0.5 : Math.clamp(share, 0, 1);
    }
}
