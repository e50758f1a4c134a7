package dev.reckon.optimizer.history;

import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.rel.BucketExchange;
import dev.reckon.optimizer.rel.BucketSort;
import dev.reckon.optimizer.rel.PartitionScan;
import dev.reckon.optimizer.rel.PhysicalAggregate;
import dev.reckon.rules.plan.Plans;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Exchange;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The canonical forms of one query's sub-plans. Join order and method, projections, the order of conjuncts, sorts and
 * exchanges make no difference. Literals and the version of each table do.
 */
public final class Signatures {
    private final DataVersions versions;
    private final IdentityHashMap<RelNode, RelNode> logicalForms = new IdentityHashMap<>();
    private final IdentityHashMap<RelNode, Signed> signed = new IdentityHashMap<>();

    /** With a grouping if the rows are groups, as grouping them further is like grouping their input. */
    private record Signed(
            Signature rows,
            List<Signature> columns,
            @Nullable Grouping grouping) {
        ExpressionSignatures expressions() {
            return new ExpressionSignatures(columns::get);
        }
    }

    private record Grouping(Signature input, Set<Signature> keys) {
        Signature rows() {
            return input.then(keys.stream().reduce(Signature.NOTHING, Signature::and))
                    .as("groups");
        }
    }

    /** Signs sub-plans over the data as they are now. */
    public Signatures(DataVersions versions) {
        this.versions = versions;
    }

    /** The rows of a sub-plan. */
    public Signature rows(RelNode rel) {
        return signed(rel).rows();
    }

    /** The rows of a sub-join: the same as those of any plan for it. */
    public Signature rows(JoinGraph graph, ImmutableBitSet relations) {
        return new GraphSignatures(graph, relations, this).rows();
    }

    /** The distinct combinations of some fields: the same as the rows of an aggregate with these keys. */
    Signature groups(RelNode rel, ImmutableBitSet fields) {
        return grouping(signed(rel), fields).rows();
    }

    Signature groups(JoinGraph graph, ImmutableBitSet relations, ImmutableBitSet columns) {
        GraphSignatures join = new GraphSignatures(graph, relations, this);
        return new Grouping(
                        join.rows(), columns.toList().stream().map(join::column).collect(Collectors.toSet()))
                .rows();
    }

    Signature column(RelNode rel, int field) {
        return signed(rel).columns().get(field);
    }

    private Signed signed(RelNode rel) {
        RelNode logical = logicalForm(rel);
        Signed known = signed.get(logical);
        if (known == null) {
            known = sign(logical);
            signed.put(logical, known);
        }
        return known;
    }

    /** The plan without the operators that only arrange rows, which would split its join regions. */
    private RelNode logicalForm(RelNode rel) {
        RelNode form = logicalForms.get(rel);
        if (form == null) {
            form = onlyArranges(rel) ? logicalForm(rel.getInput(0)) : Plans.mapInputs(rel, this::logicalForm);
            logicalForms.put(rel, form);
            logicalForms.put(form, form);
        }
        return form;
    }

    private static boolean onlyArranges(RelNode rel) {
        return switch (rel) {
            case Exchange _, BucketExchange _ -> true;
            case BucketSort sort -> sort.limit().isEmpty();
            case Sort sort -> sort.fetch == null && sort.offset == null;
            default -> false;
        };
    }

    private Signed sign(RelNode rel) {
        if (JoinGraph.isRegion(rel)) {
            JoinGraph graph = JoinGraph.of(rel);
            GraphSignatures join = new GraphSignatures(graph, graph.all(), this);
            return new Signed(
                    join.rows(), graph.outputs().stream().map(join::of).toList(), null);
        }
        return switch (rel) {
            case TableScan scan -> signScan(scan);
            case Filter filter -> signFilter(signed(filter.getInput()), filter.getCondition());
            case Project project -> signProject(signed(project.getInput()), project.getProjects());
            case PhysicalAggregate half when half.step() != PhysicalAggregate.Step.COMPLETE -> signHalf(half);
            case Aggregate aggregate
            when aggregate.getGroupType() == Aggregate.Group.SIMPLE -> signAggregate(aggregate);
            default -> signAsWritten(rel);
        };
    }

    private Signed signScan(TableScan scan) {
        Signature table = OperatorTerms.sign(scan).as(versions.versionOf(scan.getTable()));
        if (scan instanceof PartitionScan pruned) {
            table = table.as(String.join("/", pruned.partitions()));
        }
        return new Signed(
                table,
                scan.getRowType().getFieldNames().stream().map(Signature::of).toList(),
                null);
    }

    private static Signed signFilter(Signed input, RexNode condition) {
        return new Signed(input.rows().and(input.expressions().ofConjuncts(condition)), input.columns(), null);
    }

    private static Signed signProject(Signed input, List<RexNode> expressions) {
        return new Signed(
                input.rows(), expressions.stream().map(input.expressions()::of).toList(), input.grouping());
    }

    private Signed signAggregate(Aggregate aggregate) {
        Signed input = signed(aggregate.getInput());
        Grouping grouping = grouping(input, aggregate.getGroupSet());
        List<Signature> columns = new ArrayList<>();
        aggregate.getGroupSet().forEachInt(key -> columns.add(input.columns().get(key)));
        for (AggregateCall call : aggregate.getAggCallList()) {
            Signature arguments =
                    call.getArgList().stream().map(input.columns()::get).reduce(grouping.rows(), Signature::then);
            Signature filter = call.hasFilter() ? input.columns().get(call.filterArg) : Signature.NOTHING;
            columns.add(arguments
                    .then(filter)
                    .as(call.getAggregation().getName() + (call.isDistinct() ? " distinct" : "")));
        }
        return new Signed(grouping.rows(), columns, grouping);
    }

    /** The first half has a row for a group in each bucket, and only the second has the rows of the whole. */
    private Signed signHalf(PhysicalAggregate half) {
        if (half.step() == PhysicalAggregate.Step.PARTIAL) {
            Signed whole = signAggregate(half);
            return new Signed(whole.rows().as("partial"), whole.columns(), whole.grouping());
        }
        Signed states = signed(half.getInput());
        return new Signed(grouping(states, half.getGroupSet()).rows(), states.columns(), states.grouping());
    }

    private static Grouping grouping(Signed input, ImmutableBitSet fields) {
        Set<Signature> keys = fields.toList().stream().map(input.columns()::get).collect(Collectors.toSet());
        Grouping below = input.grouping();
        return new Grouping(below != null && below.keys().containsAll(keys) ? below.input() : input.rows(), keys);
    }

    /** Any other operator is the same only with the same terms, over inputs with the same columns in the same order. */
    private Signed signAsWritten(RelNode rel) {
        Signature all = OperatorTerms.sign(rel).as(rel.getRelTypeName());
        for (RelNode input : rel.getInputs()) {
            all = signed(input).columns().stream().reduce(all.then(rows(input)), Signature::then);
        }
        Signature rows = all;
        return new Signed(
                rows,
                IntStream.range(0, rel.getRowType().getFieldCount())
                        .mapToObj(field -> rows.as("field " + field))
                        .toList(),
                null);
    }
}
