package dev.reckon.stats.sketch;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Arrays;
import org.apache.datasketches.common.QuickSelect;

/** A set that keeps so many of the least positive hashes, and for a while some more. */
final class LeastHashes {
    private static final long FREE = 0;

    /** After so many repeats for each entry, a trim costs less than the lookups that a lower theta saves. */
    private static final int REPEATS_WORTH_A_TRIM = 64;

    private final int entries;
    private long[] slots = new long[8];
    private int size;
    private long theta = Long.MAX_VALUE;
    private long repeats;

    LeastHashes(int entries) {
        this.entries = entries;
    }

    /** Every hash below this that was added is here. */
    long theta() {
        return theta;
    }

    void lowerTheta(long bound) {
        theta = Math.min(theta, bound);
    }

    /** Takes a hash, or says that it is too large to matter. */
    @CanIgnoreReturnValue
    boolean add(long hash) {
        if (hash >= theta) {
            return false;
        }
        if (!isNearItsHome(hash) && insert(hash)) {
            if (4L * ++size > 3L * slots.length) {
                rebuild();
            }
        } else if (size > entries && ++repeats > (long) REPEATS_WORTH_A_TRIM * entries) {
            rebuild();
        }
        return true;
    }

    /** The least hashes, in order. Theta is then the next. */
    long[] sorted() {
        long[] hashes = trimmed();
        Arrays.sort(hashes);
        return hashes;
    }

    private long[] trimmed() {
        long[] hashes = new long[size];
        int count = 0;
        for (long hash : slots) {
            if (hash != FREE && hash < theta) {
                hashes[count++] = hash;
            }
        }
        if (count > entries) {
            theta = QuickSelect.select(hashes, 0, count - 1, entries);
        }
        return Arrays.copyOf(hashes, Math.min(count, entries));
    }

    private void rebuild() {
        long[] kept = trimmed();
        if (2 * kept.length > slots.length) {
            slots = new long[2 * slots.length];
        } else {
            Arrays.fill(slots, FREE);
        }
        for (long hash : kept) {
            slots[slotOf(hash)] = hash;
        }
        size = kept.length;
        repeats = 0;
    }

    /** Finds nearly every hash that is here, with no branch to mispredict. No hash is negative. */
    private boolean isNearItsHome(long hash) {
        int mask = slots.length - 1;
        int home = (int) hash;
        long first = Math.min(slots[home & mask] ^ hash, slots[(home + 1) & mask] ^ hash);
        long next = Math.min(slots[(home + 2) & mask] ^ hash, slots[(home + 3) & mask] ^ hash);
        return Math.min(first, next) == 0;
    }

    private boolean insert(long hash) {
        int slot = slotOf(hash);
        boolean isNew = slots[slot] != hash;
        slots[slot] = hash;
        return isNew;
    }

    private int slotOf(long hash) {
        int mask = slots.length - 1;
        int slot = (int) hash & mask;
        while (slots[slot] != hash && slots[slot] != FREE) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
