package dev.reckon.benchmarks.cost;

import dev.reckon.optimizer.physical.OperatorCosts;
import dev.reckon.optimizer.target.UnitCosts;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Finds the unit costs under which the cost model comes closest to some measured plans. */
public final class CostFit {
    private static final RecordComponent[] UNITS = UnitCosts.class.getRecordComponents();
    private static final int ROUNDS = 5_000;

    /** For each plan, what each unit would add to its cost if it were 1 ns, as a share of the measured time. */
    private final List<double[]> shares = new ArrayList<>();

    /** Adds a plan that took this long, with its cost as a function of the model. */
    public void add(double nanos, ToDoubleFunction<OperatorCosts> cost) {
        double[] share = new double[UNITS.length];
        for (int unit = 0; unit < share.length; unit++) {
            double[] only = new double[UNITS.length];
            only[unit] = 1;
            share[unit] = cost.applyAsDouble(new OperatorCosts(unitCosts(only))) / nanos;
        }
        shares.add(share);
    }

    /** Prints each unit that the plans depend on, and how far the fitted model is from the measurements. */
    public void print() {
        double[] fitted = fit();
        for (int unit = 0; unit < fitted.length; unit++) {
            if (total(unit) > 0) {
                System.out.printf("%-14s %,12.2f ns%n", UNITS[unit].getName(), fitted[unit]);
            }
        }
        double[] errors = shares.stream()
                .mapToDouble(share -> dot(share, fitted))
                .map(ratio -> Math.max(ratio, 1 / ratio))
                .sorted()
                .toArray();
        System.out.printf(
                "%d plans; the model is off by %.2fx at the median and %.2fx at worst%n",
                errors.length, errors[errors.length / 2], errors[errors.length - 1]);
    }

    /**
     * Minimizes the sum of r + 1/r, where r is a plan's cost over its time, so that twice too high is as bad as half too
     * low. Each step multiplies the costs, which keeps them from going negative.
     */
    private double[] fit() {
        double[] costs = new double[UNITS.length];
        Arrays.fill(costs, 1);
        for (int round = 0; round < ROUNDS; round++) {
            double[] upward = new double[costs.length];
            for (double[] share : shares) {
                double ratio = dot(share, costs);
                Arrays.setAll(upward, unit -> upward[unit] + share[unit] / (ratio * ratio));
            }
            Arrays.setAll(costs, unit -> upward[unit] == 0 ? 0 : costs[unit] * Math.sqrt(upward[unit] / total(unit)));
        }
        return costs;
    }

    private double total(int unit) {
        return shares.stream().mapToDouble(share -> share[unit]).sum();
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    private static UnitCosts unitCosts(double[] values) {
        try {
            return (UnitCosts) UnitCosts.class.getConstructors()[0].newInstance(
                    Arrays.stream(values).boxed().toArray());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("UnitCosts is not a record of doubles", e);
        }
    }
}
