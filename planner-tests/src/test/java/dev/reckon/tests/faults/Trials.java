package dev.reckon.tests.faults;

import java.util.Random;

/** How long a test goes on, and its chance. {@code reckon.faults.rounds} multiplies the one, and {@code reckon.faults.seed} sets the other. */
final class Trials {
    private Trials() {}

    static int times(int inQuickRun) {
        return inQuickRun * Integer.getInteger("reckon.faults.rounds", 1);
    }

    static Random random() {
        return new Random(Long.getLong("reckon.faults.seed", 1));
    }
}
