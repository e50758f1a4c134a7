package dev.reckon.stats.linked.domain;

import static java.util.Comparator.comparing;

import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import dev.reckon.stats.Keys;
import dev.reckon.stats.TableEstimates;
import dev.reckon.stats.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the key domains of some tables. */
public final class KeyDomains {
    private final Map<TableName, TableEstimates> tables = new TreeMap<>(comparing(TableName::toString));
    private final MutableGraph<KeyColumns> joins =
            GraphBuilder.undirected().allowsSelfLoops(true).build();
    private final Set<KeyColumns> referredTo = new HashSet<>();
    private final Set<KeyColumns> discovered = new HashSet<>();

    private KeyDomains(Map<TableName, TableEstimates> tables) {
        this.tables.putAll(tables);
    }

    /**
     * The domains that declared foreign keys make, with what names and sketches add to them. Columns with no estimates
     * are in none.
     *
     * @param isUnique looks at the data; asked only of pairs of columns, in tables with no other key
     */
    public static List<KeyDomain> find(Map<TableName, TableEstimates> tables, Predicate<KeyColumns> isUnique) {
        return new KeyDomains(tables).find(isUnique);
    }

    private List<KeyDomain> find(Predicate<KeyColumns> isUnique) {
        List<Reference> declared = new ArrayList<>();
        tables.forEach((table, estimates) ->
                estimates.declaredKeys().foreign().forEach(key -> declared.add(reference(table, key))));
        for (Reference reference : declared) {
            joins.putEdge(reference.from(), reference.to());
            referredTo.add(reference.to());
        }
        ReferenceFinder finder = new ReferenceFinder(tables, declared, isUnique);
        for (Reference reference : finder.find()) {
            joins.putEdge(reference.from(), reference.to());
            discovered.add(reference.from());
            if (finder.uniqueKeys().contains(reference.to())) {
                referredTo.add(reference.to());
            }
        }
        return joins.nodes().stream()
                .map(key -> Graphs.reachableNodes(joins, key))
                .distinct()
                .flatMap(keys -> domainOf(keys).stream())
                .sorted(comparing(domain -> domain.members().getFirst().toString()))
                .toList();
    }

    private Optional<KeyDomain> domainOf(Set<KeyColumns> keys) {
        List<KeyColumns> present = keys.stream()
                .filter(this::isPresent)
                .sorted(comparing(KeyColumns::toString))
                .toList();
        Optional<KeyColumns> parent =
                present.stream().filter(referredTo::contains).max(comparing(this::rows));
        List<KeyColumns> members =
                Stream.concat(parent.stream(), present.stream()).distinct().toList();
        if (members.size() == parent.stream().count()) {
            return Optional.empty();
        }
        return Optional.of(
                new KeyDomain(members, parent.isPresent(), members.stream().noneMatch(discovered::contains)));
    }

    private boolean isPresent(KeyColumns key) {
        TableEstimates table = tables.get(key.table());
        return table != null && table.columns().keySet().containsAll(key.columns());
    }

    private double rows(KeyColumns key) {
        return Optional.ofNullable(tables.get(key.table())).orElseThrow().rows();
    }

    /** Lists the columns in the order of the parent's names, so that all references to one key agree. */
    private static Reference reference(TableName table, Keys.Foreign key) {
        KeyColumns parent = sorted(key.parent(), key.parentColumns());
        List<String> columns = parent.columns().stream()
                .map(column -> key.columns().get(key.parentColumns().indexOf(column)))
                .toList();
        return new Reference(new KeyColumns(table, columns), parent);
    }

    static KeyColumns sorted(TableName table, List<String> columns) {
        return new KeyColumns(table, columns.stream().sorted().toList());
    }
}
