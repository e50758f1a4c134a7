package dev.reckon.tests.corpus;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.TreeMultiset;
import java.util.HashMap;
import java.util.Map;

/** Counts verdicts, and keeps the shortest query of each. */
final class Tally {
    private final Multiset<String> families = TreeMultiset.create();
    private final Multiset<Verdict> verdicts = HashMultiset.create();
    private final Map<Verdict, String> examples = new HashMap<>();

    void add(String file, Step.Check check, Verdict verdict) {
        families.add(Corpus.familyOf(file));
        verdicts.add(verdict);
        if (verdict.kind() != Verdict.Kind.RIGHT) {
            examples.merge(verdict, file + ": " + check.sql(), (a, b) -> a.length() <= b.length() ? a : b);
        }
    }

    int total() {
        return verdicts.size();
    }

    int count(Verdict.Kind kind) {
        return Multisets.filter(verdicts, verdict -> verdict.kind() == kind).size();
    }

    @Override
    public String toString() {
        StringBuilder report = new StringBuilder(total() + " queries: " + families + "\n");
        for (Verdict.Kind kind : Verdict.Kind.values()) {
            report.append(kind + " " + count(kind) + "\n");
            Multisets.copyHighestCountFirst(verdicts).forEachEntry((verdict, count) -> {
                if (verdict.kind() == kind && examples.containsKey(verdict)) {
                    report.append("%8d %s\n           %s\n".formatted(count, verdict.cause(), examples.get(verdict)));
                }
            });
        }
        return report.toString();
    }
}
