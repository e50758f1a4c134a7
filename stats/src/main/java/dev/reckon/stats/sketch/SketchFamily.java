package dev.reckon.stats.sketch;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Optional;

/** The kinds of sketch. The default sizes are those that Pinot stores, and DataSketches' own for HLL. */
public enum SketchFamily {
    /** Counts distinct values, and can be intersected. Its size is the number of entries that it keeps. */
    THETA("a theta", "nominalEntries", 16, 1 << 26, 16_384),
    /** Counts distinct values. Its size is the logarithm of its buckets. */
    HLL("an HLL", "lgK", 4, 21, 12),
    /** Counts distinct values, in fewer bytes than HLL, as it is always compressed. Its size is as HLL's. */
    CPC("a CPC", "lgK", 4, 26, 12),
    /** A theta sketch with a 32-bit sum for each value that it keeps. */
    TUPLE("an integer tuple", "nominalEntries", 16, 1 << 26, 16_384),
    /** Quantiles of doubles. It makes random choices, so the same values give other sketches. */
    KLL("a KLL", "k", 8, 65_535, 200);

    private static final int FAMILY_BYTE = 2;

    private final String noun;
    private final String parameter;
    private final int leastSize;
    private final int greatestSize;
    private final int defaultSize;

    SketchFamily(String adjective, String parameter, int leastSize, int greatestSize, int defaultSize) {
        this.noun = adjective + " sketch";
        this.parameter = parameter;
        this.leastSize = leastSize;
        this.greatestSize = greatestSize;
        this.defaultSize = defaultSize;
    }

    /** What DataSketches and Pinot call the size. */
    public String parameter() {
        return parameter;
    }

    /** This family at its default size. */
    public SketchType byDefault() {
        return new SketchType(this, defaultSize);
    }

    /**
     * This family at a size. A number of entries is rounded up to a power of two, as DataSketches does.
     *
     * @throws SketchException if the size is out of range
     */
    public SketchType sized(long size) {
        if (size < leastSize || size > greatestSize) {
            throw new SketchException("The %s of %s must be from %d to %d, not %d"
                    .formatted(parameter, noun, leastSize, greatestSize, size));
        }
        return new SketchType(
                this, this == THETA || this == TUPLE ? Integer.highestOneBit((int) size - 1) << 1 : (int) size);
    }

    /** Whether a value that comes twice leaves the same sketch as if it came once. */
    public boolean ignoresDuplicates() {
        return this != TUPLE && this != KLL;
    }

    /** Whether the bytes begin as a sketch of this family does. */
    boolean begins(MemorySegment bytes) {
        return bytes.byteSize() >= Long.BYTES && hasId(bytes.get(JAVA_BYTE, FAMILY_BYTE));
    }

    /** Fails unless they {@linkplain #begins begin} so. */
    void check(MemorySegment bytes) {
        if (!begins(bytes)) {
            throw new SketchException("Expected " + noun + ", but found "
                    + of(bytes).map(other -> other.noun).orElse("other bytes, of length " + bytes.byteSize()));
        }
    }

    /** The error for bytes that begin well and then fail. */
    SketchException unreadable(Throwable cause) {
        if (cause instanceof SketchException known) {
            return known;
        }
        String reason = cause instanceof IndexOutOfBoundsException || cause.getMessage() == null
                ? "they are cut short or damaged"
                : cause.getMessage();
        return new SketchException("These bytes cannot be read as " + noun + ": " + reason, cause);
    }

    private static Optional<SketchFamily> of(MemorySegment bytes) {
        return Arrays.stream(values()).filter(family -> family.begins(bytes)).findFirst();
    }

    /** The numbers are those of {@link org.apache.datasketches.common.Family}. */
    private boolean hasId(byte id) {
        return switch (this) {
            case THETA -> id >= 1 && id <= 3;
            case HLL -> id == 7;
            case TUPLE -> id == 9;
            case KLL -> id == 15;
            case CPC -> id == 16;
        };
    }
}
