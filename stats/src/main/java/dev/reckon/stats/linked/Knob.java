package dev.reckon.stats.linked;

/** Temporary. */
public final class Knob {
    private Knob() {}

    public static double of(String name, double value) {
        String set = System.getProperty(name);
        return set == null ? value : Double.parseDouble(set);
    }
}
