package dev.reckon.stats.linked.domain;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import dev.reckon.stats.TableEstimates;
import dev.reckon.stats.TableName;
import dev.reckon.stats.linked.domain.KeyNames.Match;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Discovers the references that nobody declared. Values alone prove little, since any small numbers lie within any
 * dense key; so names propose, and the sketches confirm. A wrong guess costs some of a sample's rows, never a result.
 */
final class ReferenceFinder {
    /** Real data have orphans, so a column that is named after a key need not lie wholly within it. */
    private static final double NAMED_SHARE = 0.5;

    private static final double UNNAMED_SHARE = 0.95;
    private static final double WIDE_SPAN = 0.5;
    private static final double UNNAMED_DISTINCT = 50;

    /** A table may refer to one composite key in several roles, as a match does to its winner and its loser. */
    private static final int MOST_ROLES = 4;

    private final Map<TableName, TableEstimates> tables;
    private final Predicate<KeyColumns> isUnique;
    private final Map<TableName, List<Candidate>> columns = new LinkedHashMap<>();
    private final Set<KeyColumns> referring = new HashSet<>();
    private final Set<KeyColumns> unique = new LinkedHashSet<>();
    private final List<Reference> found = new ArrayList<>();

    ReferenceFinder(Map<TableName, TableEstimates> tables, List<Reference> declared, Predicate<KeyColumns> isUnique) {
        this.tables = tables;
        this.isUnique = isUnique;
        declared.forEach(reference -> referring.add(reference.from()));
        tables.forEach((table, estimates) -> {
            columns.put(table, Candidate.of(table, estimates).toList());
            estimates.declaredKeys().unique().forEach(key -> unique.add(KeyDomains.sorted(table, key)));
        });
        all().filter(column -> column.looksLikeKey() && column.seemsUnique())
                .forEach(column -> unique.add(column.key()));
    }

    /** The keys that are declared unique, or were found to be. */
    Set<KeyColumns> uniqueKeys() {
        return unique;
    }

    List<Reference> find() {
        List<Candidate> parents =
                all().filter(column -> unique.contains(column.key())).toList();
        open().forEach(child -> namedParent(child, parents)
                .or(() -> unnamedParent(child, parents))
                .ifPresent(parent -> add(child.key(), parent.key())));
        linkNamesakes();
        findUniquePairs();
        linkCompositeKeys();
        return found;
    }

    private static Optional<Candidate> namedParent(Candidate child, List<Candidate> parents) {
        return parents.stream()
                .filter(parent -> isNamedAfter(child, parent) && !parent.key().equals(child.key()))
                .filter(parent -> (!child.seemsUnique() || couldExtend(child, parent)) && overlaps(child, parent))
                .max(comparing((Candidate parent) -> KeyNames.match(child.stem(), parent.names()))
                        .thenComparingDouble(child::spanOf)
                        .thenComparingDouble(Candidate::distinct));
    }

    /** Two tables' own keys may share a name and both count from 1, yet have nothing to do with each other. */
    private static boolean couldExtend(Candidate unique, Candidate parent) {
        return !parent.table().equals(unique.table()) && unique.spanOf(parent) >= WIDE_SPAN;
    }

    /** For such as {@code ParentId}: the key that holds the most of its values, and then that of its own table. */
    private Optional<Candidate> unnamedParent(Candidate child, List<Candidate> parents) {
        if (!child.looksLikeKey() || child.distinct() < UNNAMED_DISTINCT || unique.contains(child.key())) {
            return Optional.empty();
        }
        return parents.stream()
                .filter(parent -> child.comparesWith(parent) && child.spanOf(parent) >= WIDE_SPAN)
                .filter(parent -> child.shareIn(parent).orElse(0.0) >= UNNAMED_SHARE)
                .max(comparingDouble((Candidate parent) -> child.shareIn(parent).orElse(0.0))
                        .thenComparing(parent -> parent.table().equals(child.table()))
                        .thenComparingDouble(child::spanOf));
    }

    /** Keys of one name join with each other even where no table has them as its own. */
    private void linkNamesakes() {
        Map<String, List<Candidate>> byStem = open().filter(
                        column -> column.looksLikeKey() && !unique.contains(column.key()))
                .collect(groupingBy(Candidate::stem, LinkedHashMap::new, toList()));
        for (List<Candidate> namesakes : byStem.values()) {
            Candidate widest =
                    namesakes.stream().max(comparingDouble(Candidate::distinct)).orElseThrow();
            namesakes.stream()
                    .filter(column -> !column.key().equals(widest.key()) && overlaps(column, widest))
                    .forEach(column -> add(column.key(), widest.key()));
        }
    }

    /** Looks for a key of two columns in each table that has none, where another table could refer to it. */
    private void findUniquePairs() {
        Set<TableName> keyed = unique.stream().map(KeyColumns::table).collect(toSet());
        List<TableName> keyless = columns.keySet().stream()
                .filter(table -> !keyed.contains(table))
                .sorted(comparingDouble(this::rows))
                .toList();
        for (TableName table : keyless) {
            pairsOf(table)
                    .filter(pair -> childrenOf(pair).anyMatch(child -> rows(child.table()) > rows(table)))
                    .map(ReferenceFinder::keyOf)
                    .filter(isUnique)
                    .findFirst()
                    .ifPresent(unique::add);
        }
    }

    private Stream<List<Candidate>> pairsOf(TableName table) {
        List<Candidate> keys = columnsOf(table).filter(Candidate::looksLikeKey).toList();
        return keys.stream()
                .flatMap(first -> keys.stream()
                        .filter(second -> first.column().compareTo(second.column()) < 0)
                        .filter(second -> first.distinct() * second.distinct() >= rows(table))
                        .map(second -> List.of(first, second)));
    }

    /** Tries the short keys first, and passes over those that merely extend one that is referred to. */
    private void linkCompositeKeys() {
        List<List<String>> linked = new ArrayList<>();
        List<KeyColumns> composite = unique.stream()
                .filter(key -> key.columns().size() > 1)
                .sorted(comparing(key -> key.columns().size()))
                .toList();
        for (KeyColumns key : composite) {
            List<Candidate> parts = columnsOf(key.table())
                    .filter(column -> key.columns().contains(column.column()) && column.looksLikeKey())
                    .toList();
            List<String> stems = parts.stream().map(Candidate::stem).toList();
            if (parts.size() < key.columns().size()
                    || linked.stream()
                            .anyMatch(shorter -> shorter.size() < stems.size() && stems.containsAll(shorter))) {
                continue;
            }
            List<KeyColumns> children = childrenOf(parts).toList();
            children.stream().filter(child -> !referring.contains(child)).forEach(child -> add(child, key));
            if (!children.isEmpty()) {
                linked.add(stems);
            }
        }
    }

    /** The keys of other tables whose columns each refer by name to one part of a composite key. */
    private Stream<KeyColumns> childrenOf(List<Candidate> parts) {
        return columns.keySet().stream()
                .filter(table -> !table.equals(parts.getFirst().table()))
                .flatMap(table ->
                        Lists.cartesianProduct(parts.stream()
                                        .map(part -> bestMatches(table, part))
                                        .toList())
                                .stream()
                                .limit(MOST_ROLES))
                .filter(matches ->
                        matches.stream().map(Candidate::column).distinct().count() == parts.size())
                .map(ReferenceFinder::keyOf);
    }

    private List<Candidate> bestMatches(TableName table, Candidate part) {
        List<Candidate> matches =
                columnsOf(table).filter(column -> refersByName(column, part)).toList();
        List<Candidate> exact = matches.stream()
                .filter(column -> KeyNames.match(column.stem(), part.names()) == Match.EXACT)
                .toList();
        return exact.isEmpty() ? matches : exact;
    }

    private static boolean refersByName(Candidate child, Candidate parent) {
        return isNamedAfter(child, parent) && overlaps(child, parent);
    }

    private static boolean isNamedAfter(Candidate child, Candidate parent) {
        return KeyNames.match(child.stem(), parent.names()) != Match.NONE;
    }

    private static boolean overlaps(Candidate child, Candidate parent) {
        return child.comparesWith(parent) && child.shareIn(parent).orElse(1.0) >= NAMED_SHARE;
    }

    private static KeyColumns keyOf(List<Candidate> parts) {
        return new KeyColumns(
                parts.getFirst().table(), parts.stream().map(Candidate::column).toList());
    }

    private void add(KeyColumns child, KeyColumns parent) {
        referring.add(child);
        found.add(new Reference(child, parent));
    }

    /** The columns that might yet refer to something. */
    private Stream<Candidate> open() {
        return all().filter(column -> !referring.contains(column.key()) && !KeyNames.isBare(column.stem()));
    }

    private Stream<Candidate> all() {
        return columns.values().stream().flatMap(List::stream);
    }

    private Stream<Candidate> columnsOf(TableName table) {
        return columns.getOrDefault(table, List.of()).stream();
    }

    private double rows(TableName table) {
        TableEstimates estimates = tables.get(table);
        return estimates == null ? 0 : estimates.rows();
    }
}
