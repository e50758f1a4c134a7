package dev.reckon.engine.backend.calcite;

import com.google.common.base.Suppliers;
import com.google.common.collect.Sets;
import com.google.common.math.LongMath;
import dev.reckon.engine.analyze.read.BatchCursor;
import dev.reckon.engine.backend.calcite.operator.Aggregates;
import dev.reckon.engine.backend.calcite.operator.Exchanges;
import dev.reckon.engine.backend.calcite.operator.FlatRows;
import dev.reckon.engine.backend.calcite.operator.Joins;
import dev.reckon.engine.backend.calcite.operator.Operator;
import dev.reckon.engine.backend.calcite.operator.Recursions;
import dev.reckon.engine.backend.calcite.operator.SetOperations;
import dev.reckon.engine.backend.calcite.operator.Sorts;
import dev.reckon.engine.backend.calcite.operator.Unnesting;
import dev.reckon.engine.backend.calcite.operator.VectorAggregate;
import dev.reckon.engine.backend.calcite.scalar.Bindings;
import dev.reckon.engine.backend.calcite.scalar.Environment;
import dev.reckon.engine.backend.calcite.scalar.GeneratedFunctions;
import dev.reckon.engine.backend.calcite.scalar.ScalarCompiler;
import dev.reckon.engine.backend.calcite.value.Casts;
import dev.reckon.engine.backend.calcite.value.Datums;
import dev.reckon.engine.backend.calcite.value.Numbers;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.optimizer.rel.BucketExchange;
import dev.reckon.optimizer.rel.BucketSort;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.SharedPlan;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.core.Sample;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.TableSpool;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.schema.TransientTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableIntList;
import org.jspecify.annotations.Nullable;

/**
 * Turns each node of one query's plan into an operator.
 *
 * @param query the whole plan
 * @param delegation what another back end runs, if anything
 * @param shares the shared sub-plans so far, by number
 * @param inScope the correlation variables of the queries around the nodes
 */
record PlanCompiler(
        RelNode query,
        FileScans scans,
        @Nullable Delegation delegation,
        Exchanges exchanges,
        GeneratedFunctions generated,
        List<? extends @Nullable Object> parameters,
        Map<Integer, Operator> shares,
        Set<CorrelationId> inScope)
        implements Environment {

    Operator compile(RelNode node) {
        // What reads no outer row is the same for each of them.
        if (!inScope.isEmpty()
                && Sets.intersection(inScope, RelOptUtil.getVariablesUsed(node)).isEmpty()) {
            return exchanges.once(within(Set.of()).compile(node));
        }
        if (delegation != null && delegation.takes(node)) {
            return delegation.rows(node, exchanges.execution());
        }
        check(node);
        return switch (node) {
            case TableScan scan when isRecursive(scan) -> Recursions.lastRound(nameOf(scan.getTable()));
            case TableScan scan -> scan(scan, ImmutableIntList.identity(Plans.width(scan)), List.of());
            case Values values -> values(values);
            case Filter filter -> new Calculations(this).filter(filter);
            case Project project -> new Calculations(this).project(project);
            case Join join -> Joins.of(join, compile(join.getLeft()), compile(join.getRight()), scalars(), exchanges);
            case Correlate join ->
                Joins.of(
                        join,
                        compile(join.getLeft()),
                        within(Sets.union(inScope, Set.of(join.getCorrelationId())))
                                .compile(join.getRight()),
                        exchanges);
            case Aggregate aggregate -> aggregate(aggregate);
            case SharedPlan shared -> shared(shared);
            case Sort sort -> sort(sort);
            case BucketSort sort ->
                Sorts.sort(compile(sort.getInput()), sort.order(), sort.limit().orElse(Long.MAX_VALUE));
            case BucketExchange exchange -> exchanges.move(compile(exchange.getInput()), exchange.movement());
            case SetOp operation ->
                SetOperations.of(
                        operation,
                        operation.getInputs().stream()
                                .map(input -> compileAs(input, operation.getRowType()))
                                .toList(),
                        exchanges);
            case RepeatUnion recursion ->
                Recursions.of(
                        nameOf(Objects.requireNonNull(recursion.getTransientTable())),
                        compileAs(recursion.getSeedRel(), recursion.getRowType()),
                        compileAs(recursion.getIterativeRel(), recursion.getRowType()),
                        recursion.all,
                        exchanges);
            case TableSpool spool -> compile(spool.getInput());
            case Uncollect unnest -> Unnesting.of(unnest, compile(unnest.getInput()));
            case Sample sample -> sample(sample);
            default -> throw new ReckonException("The calcite engine cannot run " + node.getRelTypeName());
        };
    }

    /** Fails for a node that would not give here what it would on the back end that the plan is for. */
    void check(RelNode node) {
        collation(node).ifPresent(collation -> collation.check(node));
    }

    /** Whether another back end runs a sub-plan. */
    boolean delegates(RelNode node) {
        return delegation != null && delegation.takes(node);
    }

    /** Some fields of a scan or of a delegated sub-plan, in the rows that meet conditions on those fields. */
    Operator scan(RelNode source, List<Integer> fields, List<RexNode> conditions) {
        MappedScan mapped = MappedScan.of(source, fields, query);
        List<RexNode> early = mapped == null
                ? List.of()
                : conditions.stream().takeWhile(mapped::canTest).toList();
        Operator rows;
        if (mapped != null) {
            rows = mapped.rows(early, parameters, scans.serial(), exchanges.execution());
        } else if (delegation != null && delegation.takes(source)) {
            rows = delegation.rows(Delegation.pick(source, fields), exchanges.execution());
        } else {
            rows = scans.of((TableScan) source, fields, conditions, exchanges.execution());
        }
        rows = inScope.isEmpty() ? rows : exchanges.once(rows);
        for (RexNode condition : conditions.subList(early.size(), conditions.size())) {
            rows = new Calculations(this).where(rows, Columns.remap(condition, fields::indexOf));
        }
        return rows;
    }

    /** Whether a scan is a recursive query's reference to itself. */
    static boolean isRecursive(TableScan scan) {
        return scan.getTable().unwrap(TransientTable.class) != null;
    }

    ScalarCompiler scalars() {
        return new ScalarCompiler(this);
    }

    @Override
    public @Nullable Object parameter(RexDynamicParam mark) {
        if (mark.getIndex() >= parameters.size()) {
            throw new ReckonException("Parameter " + (mark.getIndex() + 1) + " has no value");
        }
        return Datums.of(parameters.get(mark.getIndex()), mark.getType());
    }

    /** Whichever of its variables no outer query has bound stand for the row of the operator that holds it. */
    @Override
    public Subplan subplan(RexSubQuery subquery) {
        Set<CorrelationId> used = RelOptUtil.getVariablesUsed(subquery.rel);
        if (used.isEmpty()) {
            Operator plan = within(Set.of()).compile(subquery.rel);
            Supplier<List<Object[]>> rows =
                    Suppliers.memoize(() -> exchanges.rows(plan, Bindings.NONE).toList());
            return (_, _) -> {
                exchanges.execution().check();
                return rows.get();
            };
        }
        Set<CorrelationId> own = Set.copyOf(Sets.difference(used, inScope));
        Operator plan = within(Sets.union(inScope, own)).compile(subquery.rel);
        return (row, outer) -> {
            exchanges.execution().check();
            return exchanges.rows(plan, outer.with(own, row)).toList();
        };
    }

    private PlanCompiler within(Set<CorrelationId> variables) {
        return new PlanCompiler(
                query, scans, delegation, exchanges, generated, parameters, shares, Set.copyOf(variables));
    }

    private Operator aggregate(Aggregate written) {
        Aggregate aggregate = delegation == null ? written : Delegation.narrowed(written);
        if (delegation != null && VectorAggregate.suits(aggregate)) {
            FlatRows flat = new FlatRows(aggregate.getInput());
            Optional<Supplier<BatchCursor>> batches = delegation.batches(flat.plan());
            if (batches.isPresent()) {
                return VectorAggregate.of(aggregate, flat, batches.get(), scalars(), exchanges);
            }
        }
        return Aggregates.of(aggregate, compile(aggregate.getInput()), scalars(), exchanges);
    }

    private Optional<Collation> collation(RelNode node) {
        return delegation == null ? Optional.empty() : delegation.collation(node);
    }

    private Operator shared(SharedPlan reader) {
        Operator rows = shares.get(reader.share());
        if (rows == null) {
            rows = exchanges.once(compile(reader.getInput()));
            shares.put(reader.share(), rows);
        }
        return rows;
    }

    private static String nameOf(RelOptTable table) {
        return table.getQualifiedName().getLast();
    }

    private Operator sample(Sample sample) {
        if (sample.getSamplingParameters().isRepeatable()) {
            throw new ReckonException("The calcite engine has no REPEATABLE sample");
        }
        double rate = sample.getSamplingParameters().sampleRate.doubleValue();
        return compile(sample.getInput())
                .eachBucket((bucket, _) ->
                        bucket.where(_ -> ThreadLocalRandom.current().nextDouble() < rate));
    }

    private static Operator values(Values values) {
        List<Object[]> rows = values.tuples.stream()
                .map(tuple -> row(tuple, values.getRowType()))
                .toList();
        return _ -> List.of(Linq4j.asEnumerable(rows));
    }

    private static Object[] row(List<RexLiteral> tuple, RelDataType type) {
        Object[] row = new Object[tuple.size()];
        for (int i = 0; i < row.length; i++) {
            RexLiteral literal = tuple.get(i);
            row[i] = Casts.cast(
                    ScalarCompiler.datum(literal),
                    literal.getType(),
                    type.getFieldList().get(i).getType());
        }
        return row;
    }

    private Operator compileAs(RelNode input, RelDataType type) {
        return compile(
                SqlTypeUtil.equalAsStructSansNullability(
                                input.getCluster().getTypeFactory(), input.getRowType(), type, null)
                        ? input
                        : Plans.projectAs(input, Plans.columns(input), type));
    }

    private Operator sort(Sort sort) {
        long offset = count(sort.offset, 0);
        long fetch = count(sort.fetch, Long.MAX_VALUE);
        Operator rows = exchanges.gather(compile(sort.getInput()));
        Optional<Collation> collation = collation(sort);
        if (collation.isPresent()
                && sort.getSortExps().stream().anyMatch(key -> SqlTypeUtil.isCharacter(key.getType()))) {
            rows = collation.get().sort(rows, sort);
        } else if (!sort.getCollation().getFieldCollations().isEmpty()) {
            rows = Sorts.sort(rows, sort.getCollation().getFieldCollations(), LongMath.saturatedAdd(offset, fetch));
        }
        return Sorts.limit(rows, offset, fetch);
    }

    private long count(@Nullable RexNode expression, long ifAbsent) {
        Object value = expression == null ? null : scalars().compile(expression).evaluate(new Object[0], Bindings.NONE);
        if (value == null) {
            return ifAbsent;
        }
        BigDecimal count = Numbers.exact((Number) value);
        if (count.signum() < 0) {
            throw new ReckonException("LIMIT and OFFSET cannot be negative");
        }
        return count.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue();
    }
}
