package dev.reckon.benchmarks.qerror;

import com.google.common.math.Quantiles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Estimates beside true counts, by kind. The q-error is the factor between the two, whichever is larger. */
final class QErrors {
    private final Map<String, List<Case>> byKind = new TreeMap<>();

    record Case(String subject, double estimate, double actual) {
        double qError() {
            double ratio = Math.max(1, estimate) / Math.max(1, actual);
            return Math.max(ratio, 1 / ratio);
        }
    }

    void add(String kind, Case measured) {
        byKind.computeIfAbsent(kind, _ -> new ArrayList<>()).add(measured);
    }

    void printSummary() {
        System.out.printf("%-34s %6s %8s %8s %8s %10s%n", "q-error", "cases", "median", "p90", "p95", "max");
        byKind.forEach((kind, cases) -> {
            Map<Integer, Double> at = Quantiles.percentiles()
                    .indexes(50, 90, 95, 100)
                    .compute(cases.stream().mapToDouble(Case::qError).toArray());
            System.out.printf(
                    Locale.ROOT,
                    "%-34s %6d %8.2f %8.2f %8.2f %10.1f%n",
                    kind,
                    cases.size(),
                    at.get(50),
                    at.get(90),
                    at.get(95),
                    at.get(100));
        });
    }

    void printWorst(String kind, int count) {
        byKind.getOrDefault(kind, List.of()).stream()
                .sorted(Comparator.comparingDouble(Case::qError).reversed())
                .limit(count)
                .forEach(worst -> System.out.printf(
                        Locale.ROOT,
                        "%10.1f  estimated %,.0f, actual %,.0f  %s%n",
                        worst.qError(),
                        worst.estimate(),
                        worst.actual(),
                        worst.subject()));
    }
}
