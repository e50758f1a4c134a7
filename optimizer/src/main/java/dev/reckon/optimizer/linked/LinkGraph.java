package dev.reckon.optimizer.linked;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;

import dev.reckon.optimizer.graph.DirectedJoin;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.stats.linked.Link;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** The joins of a graph that samples can follow. Sets of relations are the bits of a long. */
final class LinkGraph {
    private static final int FEWEST_KEYS = 16;
    private static final int ROWS_OF_KNOWN_KEY = 8;

    /** A range of keys this narrow falls within a few strata, which cannot tell it from the keys around it. */
    private static final double NARROW_SHARE = 0.05;

    private final JoinGraph graph;
    private final List<@Nullable SampledRelation> relations;
    private final List<List<LinkRef>> links = new ArrayList<>();
    private final List<KeyClass> keyClasses = new ArrayList<>();
    private final List<Pendant> pendants = new ArrayList<>();
    private int linkCount;

    /** Takes each relation's sample, or null where it has none. */
    LinkGraph(JoinGraph graph, List<@Nullable SampledRelation> relations) {
        this.graph = graph;
        this.relations = relations;
        for (int relation = 0; relation < relations.size(); relation++) {
            links.add(linksOf(relation));
        }
        findKeyClasses();
        graph.directedJoins().forEach(this::findPendant);
    }

    static long bits(ImmutableBitSet set) {
        long[] words = set.toLongArray();
        return words.length == 0 ? 0 : words[0];
    }

    static ImmutableBitSet set(long bits) {
        return ImmutableBitSet.valueOf(bits);
    }

    JoinGraph graph() {
        return graph;
    }

    boolean isSampled(int relation) {
        return relations.get(relation) != null;
    }

    SampledRelation relation(int relation) {
        return Objects.requireNonNull(relations.get(relation));
    }

    /** The links whose columns a relation returns. */
    List<LinkRef> links(int relation) {
        return links.get(relation);
    }

    /** The most telling first: those of several columns, and then those of many keys. */
    List<KeyClass> keyClasses() {
        return keyClasses;
    }

    List<Pendant> pendants() {
        return pendants;
    }

    private List<LinkRef> linksOf(int number) {
        SampledRelation relation = relations.get(number);
        if (relation == null) {
            return List.of();
        }
        Map<String, Integer> columns = new HashMap<>();
        for (int field = 0; field < relation.width(); field++) {
            String origin = relation.origin(field);
            if (origin != null) {
                columns.putIfAbsent(origin, graph.relations().get(number).firstColumn() + field);
            }
        }
        List<LinkRef> found = new ArrayList<>();
        List<Link> all = relation.sample().links();
        for (int position = 0; position < all.size(); position++) {
            List<String> names = all.get(position).columns();
            if (columns.keySet().containsAll(names)) {
                List<Integer> held = new ArrayList<>(names.size());
                names.forEach(name -> held.add(columns.get(name)));
                IndexedLink link = relation.sample().link(position);
                found.add(new LinkRef(linkCount++, number, link, held, isPinned(relation, link)));
            }
        }
        return found;
    }

    /**
     * A condition such as {@code id = 42} is inferred onto every side of a join. Samples would miss the key, and count the
     * condition's selectivity once for each side, where the formulas know that it is the same key.
     */
    private static boolean isPinned(SampledRelation relation, IndexedLink link) {
        long[] rows = relation.conditionOn(link.link.columns());
        if (rows == null
                || link.domainKeys * ROWS_OF_KNOWN_KEY < relation.sample().size()) {
            return false;
        }
        BitSet slots = new BitSet();
        for (int row : RowSets.members(rows)) {
            slots.set(link.slotOfRow[row] + 1);
        }
        boolean narrow = link.link.columns().size() == 1 && slots.cardinality() < NARROW_SHARE * link.slots();
        return narrow || slots.cardinality() < FEWEST_KEYS;
    }

    private void findKeyClasses() {
        record Key(long domain, List<Integer> classes) {}
        int[] classOf = new int[graph.columns().size()];
        Arrays.fill(classOf, -1);
        for (int position = 0; position < graph.equalColumns().size(); position++) {
            for (int column : graph.equalColumns().get(position)) {
                classOf[column] = position;
            }
        }
        Map<Key, List<LinkRef>> byKey = new LinkedHashMap<>();
        for (List<LinkRef> ofRelation : links) {
            for (LinkRef link : ofRelation) {
                List<Integer> classes = new ArrayList<>(link.columns().size());
                link.columns().forEach(column -> classes.add(classOf[column]));
                if (!classes.contains(-1)) {
                    List<LinkRef> members =
                            byKey.computeIfAbsent(new Key(link.link().link.domain(), classes), _ -> new ArrayList<>());
                    if (members.isEmpty() || members.getLast().relation() != link.relation()) {
                        members.add(link);
                    }
                }
            }
        }
        byKey.forEach((key, members) -> {
            if (members.size() > 1 && members.stream().filter(LinkRef::pinned).count() < 2) {
                members.sort(comparingDouble(
                        link -> relation(link.relation()).sample().tableRows()));
                long bits = members.stream().mapToLong(LinkRef::bit).sum();
                keyClasses.add(new KeyClass(members, key.classes(), bits));
            }
        });
        keyClasses.sort(comparingInt((KeyClass key) -> -key.classes().size())
                .thenComparingDouble(key -> -key.members().getFirst().link().domainKeys));
    }

    private void findPendant(DirectedJoin join) {
        Map<Integer, Integer> equal = equalities(join);
        long right = bits(join.right());
        int left = join.left().nextSetBit(0);
        if (equal.isEmpty() || join.left().cardinality() != 1 || !actsOnRowsAlone(join, left)) {
            return;
        }
        for (LinkRef from : links(left)) {
            if (from.columns().size() != equal.size() || !equal.keySet().containsAll(from.columns())) {
                continue;
            }
            List<Integer> wanted = from.columns().stream().map(equal::get).toList();
            for (LinkRef to : links(graph.relationOf(wanted.getFirst()))) {
                if (to.columns().equals(wanted)
                        && to.link().link.domain() == from.link().link.domain()
                        && !(from.pinned() && to.pinned())
                        && isPlainTree(join, to)) {
                    pendants.add(new Pendant(join.type(), from, to, right));
                    return;
                }
            }
        }
    }

    /** Each left column's partner, if the condition is nothing but such equalities; otherwise nothing. */
    private Map<Integer, Integer> equalities(DirectedJoin join) {
        Map<Integer, Integer> equal = new HashMap<>();
        for (RexNode conjunct : Conjuncts.of(join.condition())) {
            if (!(conjunct instanceof RexCall call
                    && call.isA(SqlKind.EQUALS)
                    && SampledRelation.withoutCasts(call.getOperands().getFirst()) instanceof RexInputRef a
                    && SampledRelation.withoutCasts(call.getOperands().getLast()) instanceof RexInputRef b)) {
                return Map.of();
            }
            boolean aIsRight = join.right().get(graph.relationOf(a.getIndex()));
            if (equal.put((aIsRight ? b : a).getIndex(), (aIsRight ? a : b).getIndex()) != null) {
                return Map.of();
            }
        }
        return equal;
    }

    /** Not if a later predicate reads what the join pads or marks, nor if it removes rows that another has padded. */
    private boolean actsOnRowsAlone(DirectedJoin join, int left) {
        boolean removes = join.type() == JoinRelType.SEMI || join.type() == JoinRelType.ANTI;
        return graph.predicates().stream()
                        .noneMatch(predicate -> predicate.relations().intersects(join.right()))
                && graph.directedJoins().stream()
                        .noneMatch(other -> removes
                                && other.right().get(left)
                                && !other.right().contains(join.right()));
    }

    /** Whether samples follow every join within the other side, and the key is not one that those may pad. */
    private boolean isPlainTree(DirectedJoin join, LinkRef to) {
        long right = bits(join.right());
        Forest forest = new Forest(this, right);
        return graph.innerPart(join.right()).get(to.relation())
                && forest.reach(to.relation(), Forest.NO_CLASS) == right
                && forest.looseEqualities().isEmpty();
    }
}
