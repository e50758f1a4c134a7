package dev.reckon.optimizer.estimate;

import com.google.common.collect.Iterables;
import com.google.common.collect.Ordering;
import com.google.common.collect.Range;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.stats.Distribution;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * The chance that one row from each of some columns all hold the same value, for any choice among the columns.
 *
 * <p>The line of values is cut at each column's ends and around its most frequent values. Within a piece, the column
 * with the fewest values is taken to hold only values that the others hold too. With one piece, that is the textbook
 * formula: the smallest distinct count over the product of all.
 */
final class EqualValues {
    /** With more columns than this, one piece has to do. */
    static final int MOST_COLUMNS_CUT = 10;

    private static final int FREQUENT_VALUES = 12;
    /** How many times the mean share makes a value worth a piece of its own. */
    private static final double FREQUENT_MULTIPLE = 3;
    /** Ranges that seem disjoint prove nothing, and the logarithm must stay finite. */
    private static final double LOG_LEAST_OVERLAP = Math.log(1e-9);

    private final double[] logDomain;
    private final double[] logNotNull;
    /** By piece and column, the number of values. */
    private final double[][] distinct;
    /** By piece and column, the share of one value. */
    private final double[][] shareOfValue;

    private final List<SharedSubset> shared;

    /**
     * The values that equal columns draw on, in logarithms.
     *
     * @param logShare of those values, in the subsets that both keep to
     */
    record Pool(double logValues, double logShare) {}

    /** A subset that several of the columns keep to, so that its share counts once and not for each. */
    private record SharedSubset(Subset subset, BitSet columns) {}

    EqualValues(List<ColumnEstimate> columns) {
        shared = sharedSubsets(columns);
        double guess = guessDomain(columns);
        logDomain = new double[columns.size()];
        logNotNull = new double[columns.size()];
        for (int i = 0; i < columns.size(); i++) {
            Spread values = columns.get(i).values();
            logDomain[i] = Math.log(Math.max(1, values.isGuessed() ? guess : values.domain()));
            logNotNull[i] = Math.max(LOG_LEAST_OVERLAP, Math.log(notNull(columns.get(i))));
        }
        List<Distribution> known = distributions(columns);
        List<Range<Value>> pieces = known.isEmpty() ? List.of() : pieces(known);
        distinct = new double[pieces.size()][columns.size()];
        shareOfValue = new double[pieces.size()][columns.size()];
        for (int piece = 0; piece < pieces.size(); piece++) {
            for (int i = 0; i < known.size(); i++) {
                double fraction = Distributions.fraction(known.get(i), pieces.get(piece));
                // Every other piece is a single value.
                double count =
                        fraction == 0 || piece % 2 == 0 ? 1 : Distributions.distinct(known.get(i), pieces.get(piece));
                distinct[piece][i] = count;
                shareOfValue[piece][i] = fraction / count;
            }
        }
    }

    /** The chance that a row of one column equals a row of another. */
    static double chance(ColumnEstimate one, ColumnEstimate other) {
        return Math.exp(new EqualValues(List.of(one, other)).logChance(new int[] {0, 1}, 2));
    }

    /** A column that was guessed is a key or refers to one, and keys have no NULLs. */
    static double notNull(ColumnEstimate column) {
        return column.values().isGuessed() ? 1 : 1 - column.nullFraction();
    }

    /** A column in the rows where it equals another: no NULLs, and only the values that both have. */
    static ColumnEstimate intersect(ColumnEstimate column, ColumnEstimate other) {
        return column.withValues(column.values().sharedWith(other.values())).withNullFraction(0);
    }

    /** A column in the rows that find their value in another, which holds only a share of what it could. */
    static ColumnEstimate matched(ColumnEstimate column, ColumnEstimate partner) {
        ColumnEstimate own = intersect(column, partner);
        Spread theirs = partner.values()
                .within(Objects.requireNonNullElse(
                        partner.values().fromOther(own.range(), own.values().type()), ValueSet.NOT_NULL));
        double found = partner.distinct()
                / Math.max(1, partner.values().domain())
                * Math.min(1, theirs.domain() / Math.max(1, own.values().domain()));
        for (Subset subset : partner.subsets()) {
            found /= own.keepsTo(subset) ? subset.share() : 1;
        }
        boolean guessed = own.values().isGuessed() || theirs.isGuessed();
        return own.withDistinct(Math.min(own.distinct() * (guessed ? 1 : Math.min(1, found)), partner.distinct()))
                .inside(partner.subsets());
    }

    /** The values that two of the columns draw on. */
    Pool pool(int one, int other) {
        return new Pool(Math.max(logDomain[one], logDomain[other]), logSharedSubsets(new int[] {one, other}, 2));
    }

    /** The logarithm of the chance for the first {@code count} of some columns. */
    double logChance(int[] members, int count) {
        double logNoNulls = 0;
        double logProduct = 0;
        double logSmallest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            logNoNulls += logNotNull[members[i]];
            logProduct += logDomain[members[i]];
            logSmallest = Math.min(logSmallest, logDomain[members[i]]);
        }
        double textbook = logSmallest - logProduct;
        double logEqual = distinct.length == 0
                ? textbook
                : Math.max(Math.log(byPieces(members, count)), textbook + LOG_LEAST_OVERLAP);
        return logNoNulls + Math.min(0, logEqual - logSharedSubsets(members, count));
    }

    private double logSharedSubsets(int[] members, int count) {
        double log = 0;
        for (SharedSubset each : shared) {
            int keeping = 0;
            for (int i = 0; i < count; i++) {
                keeping += each.columns().get(members[i]) ? 1 : 0;
            }
            log += Math.max(0, keeping - 1) * Math.log(each.subset().share());
        }
        return log;
    }

    private static List<SharedSubset> sharedSubsets(List<ColumnEstimate> columns) {
        List<SharedSubset> all = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            for (Subset subset : columns.get(i).subsets()) {
                int found = Iterables.indexOf(all, seen -> seen.subset().isSame(subset));
                if (found < 0) {
                    all.add(new SharedSubset(subset, new BitSet()));
                }
                (found < 0 ? all.getLast() : all.get(found)).columns().set(i);
            }
        }
        all.removeIf(each -> each.columns().cardinality() < 2);
        return all;
    }

    private double byPieces(int[] members, int count) {
        double sum = 0;
        for (int piece = 0; piece < distinct.length; piece++) {
            double shared = Double.POSITIVE_INFINITY;
            double each = 1;
            for (int i = 0; i < count; i++) {
                shared = Math.min(shared, distinct[piece][members[i]]);
                each *= shareOfValue[piece][members[i]];
            }
            sum += shared * each;
        }
        return sum;
    }

    /** A column without statistics draws on the values of one that has them, or else on the smallest table's key. */
    private static double guessDomain(List<ColumnEstimate> columns) {
        double largestKnown = 0;
        double smallestTable = Double.POSITIVE_INFINITY;
        for (ColumnEstimate column : columns) {
            Origin origin = column.origin();
            if (column.values().isGuessed()) {
                smallestTable =
                        Math.min(smallestTable, origin == null ? column.values().domain() : origin.tableRows());
            } else {
                largestKnown = Math.max(largestKnown, column.values().domain());
            }
        }
        return largestKnown > 1 ? largestKnown : Math.min(smallestTable, RowEstimate.MAX_ROWS);
    }

    /** The distribution of every column, or none if they cannot be laid side by side. */
    private static List<Distribution> distributions(List<ColumnEstimate> columns) {
        ValueType type = columns.getFirst().values().type();
        if (columns.size() > MOST_COLUMNS_CUT
                || columns.stream()
                        .anyMatch(column -> column.values().isGuessed()
                                || !column.values().type().equals(type))) {
            return List.of();
        }
        List<Distribution> known = new ArrayList<>();
        for (ColumnEstimate column : columns) {
            Distribution values = column.values().distribution();
            if (values == null) {
                return List.of();
            }
            known.add(values);
        }
        return known;
    }

    private static List<Range<Value>> pieces(List<Distribution> columns) {
        TreeSet<Value> cuts = new TreeSet<>();
        List<List<Value>> frequent = new ArrayList<>();
        for (Distribution values : columns) {
            cuts.add(values.point(0));
            cuts.add(values.point(values.size() - 1));
            if (values.size() <= FREQUENT_VALUES) {
                IntStream.range(0, values.size()).mapToObj(values::point).forEach(cuts::add);
            } else {
                frequent.add(frequentValues(values));
            }
        }
        // One skewed column meets each value of the others equally often, so its skew cancels out.
        if (frequent.stream().filter(values -> !values.isEmpty()).count() > 1) {
            frequent.forEach(cuts::addAll);
        }
        List<Range<Value>> pieces = new ArrayList<>();
        Value before = null;
        for (Value cut : cuts) {
            if (before != null) {
                pieces.add(Range.open(before, cut));
            }
            pieces.add(Range.singleton(cut));
            before = cut;
        }
        return pieces;
    }

    private static List<Value> frequentValues(Distribution values) {
        double least = FREQUENT_MULTIPLE / (values.size() + values.distinctInGaps());
        List<Integer> frequent = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            if (values.fractionAt(i) > least) {
                frequent.add(i);
            }
        }
        return Ordering.from(Comparator.comparingDouble(values::fractionAt))
                .greatestOf(frequent, FREQUENT_VALUES)
                .stream()
                .map(values::point)
                .toList();
    }
}
