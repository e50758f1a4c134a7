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

    /** Reads the bytes after the common prefix as digits, each of the narrowest alphabet that holds both ends'. */
    private static double position(byte[] low, byte[] value, byte[] high) {
        int shared = Math.max(0, Arrays.mismatch(low, high));
        Alphabet[] alphabets = new Alphabet[BYTES_THAT_MATTER];
        Arrays.setAll(alphabets, i -> Alphabet.holding(low, high, shared + i));
        double start = fraction(low, shared, alphabets);
        return share(fraction(value, shared, alphabets) - start, fraction(high, shared, alphabets) - start);
    }

    /** It never falls as the bytes rise: one outside its alphabet counts as the nearer end, whatever follows. */
    private static double fraction(byte[] bytes, int skipped, Alphabet[] alphabets) {
        double fraction = 0;
        double unit = 1;
        for (int i = 0; i < alphabets.length && skipped + i < bytes.length; i++) {
            Alphabet alphabet = alphabets[i];
            unit /= alphabet.size;
            fraction += unit * Math.clamp(alphabet.digit(bytes[skipped + i]), 0, alphabet.size);
            if (!alphabet.holds(bytes, skipped + i)) {
                break;
            }
        }
        return fraction;
    }

    private enum Alphabet {
        DIGITS('0', '9'),
        LOWER_CASE('a', 'z'),
        UPPER_CASE('A', 'Z'),
        ASCII(' ', '~'),
        BYTES(0, 0xFF);

        private final int first;
        private final int size;

        Alphabet(int first, int last) {
            this.first = first;
            this.size = last - first + 1;
        }

        static Alphabet holding(byte[] low, byte[] high, int index) {
            for (Alphabet alphabet : values()) {
                if (alphabet.holds(low, index) && alphabet.holds(high, index)) {
                    return index < Math.max(low.length, high.length) ? alphabet : ASCII;
                }
            }
            return BYTES;
        }

        boolean holds(byte[] bytes, int index) {
            return index >= bytes.length || (digit(bytes[index]) >= 0 && digit(bytes[index]) < size);
        }

        int digit(byte letter) {
            return Byte.toUnsignedInt(letter) - first;
        }
    }

    private static double share(double part, double whole) {
        double share = part / whole;
        return Double.isNaN(share) ? 0.5 : Math.clamp(share, 0, 1);
    }
}
