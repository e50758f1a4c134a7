package dev.reckon.testing;

import com.google.common.collect.Lists;
import dev.reckon.optimizer.rel.PhysicalJoin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.commons.text.StringEscapeUtils;

/**
 * The shape of a plan, written from the bottom up. Projections are not part of it.
 *
 * {@snippet :
 * assertThat(plan).hasShape(scan("orders_bs").mergeJoin(scan("lineitem_bs"), INNER).aggregate());
 * }
 *
 * <p>{@code PlanPattern.of(rel).toString()} is the Java code of a plan's own pattern, to paste into a test.
 */
public final class PlanPattern {
    private static final PlanPattern ANY = new PlanPattern("anything", "", List.of());

    private final String method;
    private final String argument;
    private final List<PlanPattern> inputs;

    /** Each pattern is kept as the call that makes it: the first input is its receiver. */
    private PlanPattern(String method, String argument, List<PlanPattern> inputs) {
        this.method = method;
        this.argument = argument;
        this.inputs = inputs;
    }

    /** Any sub-plan. */
    public static PlanPattern anything() {
        return ANY;
    }

    /** A scan of the table with this bare name. */
    public static PlanPattern scan(String table) {
        return new PlanPattern("scan", quoted(table), List.of());
    }

    /** An operator with no inputs, by its class's {@code getRelTypeName()} less any "Logical", such as "Values". */
    public static PlanPattern leaf(String operator) {
        return new PlanPattern("leaf", quoted(operator), List.of());
    }

    /** The pattern that a plan has, with nothing left open. */
    public static PlanPattern of(RelNode rel) {
        List<PlanPattern> inputs = rel.getInputs().stream().map(PlanPattern::of).toList();
        String operator = rel.getRelTypeName().replaceFirst("^Logical", "");
        return switch (rel) {
            case TableScan scan -> scan(scan.getTable().getQualifiedName().getLast());
            case Project _ -> inputs.getFirst();
            case Filter _ -> inputs.getFirst().filter();
            case Aggregate _ -> inputs.getFirst().aggregate();
            case Sort _ -> inputs.getFirst().sort();
            case PhysicalJoin join ->
                switch (join.method()) {
                    case HASH, HASH_BUILD_LEFT -> inputs.getFirst().hashJoin(inputs.getLast(), join.getJoinType());
                    case MERGE -> inputs.getFirst().mergeJoin(inputs.getLast(), join.getJoinType());
                    case LOOKUP -> inputs.getFirst().lookupJoin(inputs.getLast(), join.getJoinType());
                    case NESTED_LOOP -> inputs.getFirst().nestedLoopJoin(inputs.getLast(), join.getJoinType());
                };
            case Join join -> inputs.getFirst().join(inputs.getLast(), join.getJoinType());
            default -> inputs.isEmpty() ? leaf(operator) : new PlanPattern("into", quoted(operator), inputs);
        };
    }

    /** A filter of this. */
    public PlanPattern filter() {
        return new PlanPattern("filter", "", List.of(this));
    }

    /** An aggregate of this. */
    public PlanPattern aggregate() {
        return new PlanPattern("aggregate", "", List.of(this));
    }

    /** A sort or a limit of this. */
    public PlanPattern sort() {
        return new PlanPattern("sort", "", List.of(this));
    }

    /** A join of this whose method is not decided. */
    public PlanPattern join(PlanPattern right, JoinRelType type) {
        return join("join", right, type);
    }

    /** A hash join of this. */
    public PlanPattern hashJoin(PlanPattern right, JoinRelType type) {
        return join("hashJoin", right, type);
    }

    /** A merge join of this. */
    public PlanPattern mergeJoin(PlanPattern right, JoinRelType type) {
        return join("mergeJoin", right, type);
    }

    /** A join that looks this pattern's rows up in the other. */
    public PlanPattern lookupJoin(PlanPattern right, JoinRelType type) {
        return join("lookupJoin", right, type);
    }

    /** A nested-loop join of this. */
    public PlanPattern nestedLoopJoin(PlanPattern right, JoinRelType type) {
        return join("nestedLoopJoin", right, type);
    }

    private PlanPattern join(String joinMethod, PlanPattern right, JoinRelType type) {
        return new PlanPattern(joinMethod, type.name(), List.of(this, right));
    }

    /** Any other operator, named as for {@link #leaf}, such as "Exchange" or "Union", with this as its first input. */
    public PlanPattern into(String operator, PlanPattern... otherInputs) {
        return new PlanPattern("into", quoted(operator), Lists.asList(this, otherInputs));
    }

    /** The first place, from the top and the left, where a plan's own pattern is not this one. */
    Optional<String> mismatch(PlanPattern actual) {
        if (this == ANY) {
            return Optional.empty();
        }
        if (!method.equals(actual.method)
                || !argument.equals(actual.argument)
                || inputs.size() != actual.inputs.size()) {
            return Optional.of("expected " + this + "\n but found " + actual);
        }
        return IntStream.range(0, inputs.size())
                .boxed()
                .flatMap(i -> inputs.get(i).mismatch(actual.inputs.get(i)).stream())
                .findFirst();
    }

    boolean occursIn(PlanPattern actual) {
        return mismatch(actual).isEmpty() || actual.inputs.stream().anyMatch(this::occursIn);
    }

    /** The Java code that makes this pattern, given static imports from here and from {@link JoinRelType}. */
    @Override
    public String toString() {
        List<String> arguments = new ArrayList<>(
                inputs.stream().skip(1).map(PlanPattern::toString).toList());
        if (!argument.isEmpty()) {
            arguments.add(method.equals("into") ? 0 : arguments.size(), argument);
        }
        return (inputs.isEmpty() ? "" : inputs.getFirst() + ".") + method + "(" + String.join(", ", arguments) + ")";
    }

    private static String quoted(String text) {
        return '"' + StringEscapeUtils.escapeJava(text) + '"';
    }
}
