package dev.reckon.engine.backend.calcite;

import dev.reckon.engine.analyze.read.BatchCursor;
import dev.reckon.engine.backend.Backend;
import dev.reckon.engine.backend.BatchBackend;
import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.backend.calcite.operator.Execution;
import dev.reckon.engine.backend.calcite.operator.Operator;
import dev.reckon.engine.backend.calcite.operator.Scans;
import dev.reckon.optimizer.sketch.Handover;
import dev.reckon.rules.plan.Plans;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.mapping.Mapping;
import org.apache.calcite.util.mapping.Mappings;
import org.jspecify.annotations.Nullable;

/** The sub-plans that the in-process engine leaves to another back end, in one run of one query. */
record Delegation(Backend backend, Handover handover, List<? extends @Nullable Object> parameters) {
    /** Some fields of a sub-plan, so that no others are sent. SQL needs at least one. */
    static RelNode pick(RelNode plan, List<Integer> fields) {
        return Plans.project(
                plan,
                fields.isEmpty()
                        ? List.of(plan.getCluster().getRexBuilder().makeLiteral(true))
                        : fields.stream()
                                .map(field -> Plans.column(plan, field))
                                .toList());
    }

    /** The aggregate over only the fields that it reads. */
    static Aggregate narrowed(Aggregate aggregate) {
        List<Integer> read =
                ImmutableBitSet.of(RelOptUtil.getAllFields(aggregate)).asList();
        int width = Plans.width(aggregate.getInput());
        if (read.size() == width) {
            return aggregate;
        }
        Mapping places = Mappings.target(read, width);
        return aggregate.copy(
                aggregate.getTraitSet(),
                pick(aggregate.getInput(), read),
                Mappings.apply(places, aggregate.getGroupSet()),
                aggregate.getGroupSets().stream()
                        .map(set -> Mappings.apply(places, set))
                        .toList(),
                aggregate.getAggCallList().stream()
                        .map(call -> call.transform(places))
                        .toList());
    }

    /** How the back end orders strings, unless it does so as the in-process engine does. */
    Optional<Collation> collation(RelNode node) {
        return backend.target().semantics().stringsByCodePoint()
                ? Optional.empty()
                : Optional.of(new Collation(backend, node.getCluster()));
    }

    boolean takes(RelNode node) {
        return handover.runsOnTarget(node);
    }

    /** The plan is translated now, on the caller's thread, and again only if a recursion reads it again. */
    Operator rows(RelNode plan, Execution execution) {
        AtomicReference<@Nullable Rows> first = new AtomicReference<>(backend.run(plan, parameters));
        return _ -> List.of(Scans.of(
                () -> Objects.requireNonNullElseGet(first.getAndSet(null), () -> backend.run(plan, parameters)),
                execution));
    }

    /** A sub-plan's rows as vectors, if the back end takes it and has them. */
    Optional<Supplier<BatchCursor>> batches(RelNode plan) {
        return backend instanceof BatchBackend vectors && takes(plan)
                ? vectors.batches(plan, parameters)
                : Optional.empty();
    }
}
