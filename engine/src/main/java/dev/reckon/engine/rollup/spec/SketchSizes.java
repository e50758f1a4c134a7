package dev.reckon.engine.rollup.spec;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.rollup.spec.RollupSpec.Parameter;
import dev.reckon.stats.sketch.SketchException;
import dev.reckon.stats.sketch.SketchFamily;
import java.util.List;
import java.util.OptionalInt;

/** Reads the {@code aggregationFunctionParameters} of a sketch. */
final class SketchSizes {
    private static final String ENTRIES = "nominalEntries";
    private static final String SAMPLING = "samplingProbability";

    private SketchSizes() {}

    /** The size that a parameter asks for, in its family's own measure, unless it says nothing of size. */
    static OptionalInt of(Roles.Metric metric, Parameter parameter) {
        if (!metric.aggregation().isSketch()) {
            throw new ReckonException(
                    "The %s of '%s' takes no %s".formatted(metric.aggregation(), metric.name(), parameter.name()));
        }
        SketchFamily family = metric.aggregation().family();
        List<String> known = switch (family) {
            case THETA -> List.of(ENTRIES, "lgK", SAMPLING);
            case TUPLE, CPC -> List.of(ENTRIES, "lgK");
            case HLL -> List.of("log2m", "lgK");
            case KLL -> List.of("K");
        };
        String name = Words.find(parameter.name(), known)
                .orElseThrow(() -> new ReckonException(Names.unknown("parameter", parameter.name(), known)));
        if (name.equals(SAMPLING)) {
            if (!Double.valueOf(1).equals(Doubles.tryParse(parameter.value()))) {
                throw new ReckonException("A " + SAMPLING + " other than 1 is not supported");
            }
            return OptionalInt.empty();
        }
        Integer number = Ints.tryParse(parameter.value());
        if (number == null || number <= 0) {
            throw new ReckonException("The %s of '%s' must be a positive whole number, not '%s'"
                    .formatted(name, metric.name(), parameter.value()));
        }
        try {
            return OptionalInt.of(
                    family.sized(inOwnMeasure(family, name, number)).size());
        } catch (SketchException e) {
            throw new ReckonException(String.valueOf(e.getMessage()), e);
        }
    }

    private static long inOwnMeasure(SketchFamily family, String name, int number) {
        boolean wantsEntries = family.parameter().equals(ENTRIES);
        if (wantsEntries == name.equals(ENTRIES)) {
            return number;
        }
        return wantsEntries ? (long) Math.pow(2, number) : Integer.SIZE - Integer.numberOfLeadingZeros(number - 1);
    }
}
