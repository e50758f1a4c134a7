package dev.reckon.optimizer.order;

import dev.reckon.optimizer.graph.JoinGraph;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.hint.Hintable;
import org.apache.calcite.rel.hint.RelHint;

/**
 * The hints of a statement that pin its join order. They are read before any rule runs, as rules need not keep them.
 *
 * @param ordered {@code ORDERED}: all joins stay as written
 * @param leading {@code LEADING(a, b, c)}: the tables of these names are joined first, in this order
 */
public record JoinHints(boolean ordered, List<String> leading) {
    /** The hints anywhere in a query. */
    public static JoinHints of(RelNode query) {
        List<RelHint> hints = new ArrayList<>();
        collect(query, hints, new HashSet<>());
        return new JoinHints(
                hints.stream().anyMatch(hint -> hint.hintName.equalsIgnoreCase("ORDERED")),
                hints.stream()
                        .filter(hint -> hint.hintName.equalsIgnoreCase("LEADING"))
                        .findFirst()
                        .<List<String>>map(hint -> hint.listOptions)
                        .orElse(List.of()));
    }

    private static void collect(RelNode rel, List<RelHint> hints, Set<RelNode> seen) {
        if (seen.add(rel)) {
            if (rel instanceof Hintable hinted) {
                hints.addAll(hinted.getHints());
            }
            for (RelNode input : rel.getInputs()) {
                collect(input, hints, seen);
            }
        }
    }

    /** The leading tables as relations of a graph, or none unless it has them all. A name given twice is a self-join. */
    List<Integer> leadingIn(JoinGraph graph) {
        List<Integer> found = new ArrayList<>();
        for (String table : leading) {
            int relation = 0;
            while (relation < graph.relations().size()
                    && (found.contains(relation)
                            || !scans(graph.relations().get(relation).rel(), table))) {
                relation++;
            }
            if (relation == graph.relations().size()) {
                return List.of();
            }
            found.add(relation);
        }
        return found;
    }

    private static boolean scans(RelNode rel, String table) {
        return rel instanceof TableScan scan
                ? scan.getTable().getQualifiedName().getLast().equalsIgnoreCase(table)
                : rel.getInputs().size() == 1 && scans(rel.getInput(0), table);
    }
}
