package dev.reckon.stats.linked.gather;

import java.util.function.IntToDoubleFunction;

/** Fits chances that are in proportion to weights, but at most 1, to the number of things wanted. */
final class Quota {
    private Quota() {}

    /**
     * The factor that turns weights into such chances, large enough to take everything if no more than that is wanted.
     *
     * @param things how many there are at each level
     * @param weight positive, and never falling as the level rises
     */
    static double scale(double[] things, IntToDoubleFunction weight, double wanted) {
        double[] mass = new double[things.length + 1];
        for (int level = 0; level < things.length; level++) {
            mass[level + 1] = mass[level] + things[level] * weight.applyAsDouble(level);
        }
        double left = wanted;
        for (int level = things.length - 1; level >= 0 && mass[level + 1] > 0; level--) {
            double scale = left / mass[level + 1];
            if (scale * weight.applyAsDouble(level) <= 1) {
                return scale;
            }
            left -= things[level]; // these are certain, and leave the rest of the quota to the lighter ones
        }
        return 1 / weight.applyAsDouble(0);
    }
}
