package dev.reckon.optimizer.embed;

import dev.reckon.optimizer.Optimizer;
import dev.reckon.optimizer.session.Session;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.plan.Plans;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.volcano.RelSubset;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AsofJoin;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.metadata.BuiltInMetadata;
import org.apache.calcite.rel.metadata.ChainedRelMetadataProvider;
import org.apache.calcite.rel.metadata.CyclicMetadataException;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.metadata.MetadataDef;
import org.apache.calcite.rel.metadata.MetadataHandler;
import org.apache.calcite.rel.metadata.ReflectiveRelMetadataProvider;
import org.apache.calcite.rel.metadata.RelMetadataProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Gives an engine's own planner Reckon's row counts, selectivities and distinct counts. Calcite compiles handlers for
 * each provider, so make one and keep it.
 *
 * {@snippet :
 * cluster.setMetadataProvider(ReckonMetadata.provider(optimizer, Session.defaults()));
 * }
 */
public final class ReckonMetadata {
    private final Optimizer optimizer;
    private final Session session;

    private ReckonMetadata(Optimizer optimizer, Session session) {
        this.optimizer = optimizer;
        this.session = session;
    }

    /** Reckon's estimates for scans, filters, joins and aggregates, and Calcite's metadata for all else. */
    public static RelMetadataProvider provider(Optimizer optimizer, Session session) {
        ReckonMetadata metadata = new ReckonMetadata(optimizer, session);
        return ChainedRelMetadataProvider.of(List.of(
                ReflectiveRelMetadataProvider.reflectiveSource(
                        metadata.new RowCounts(), BuiltInMetadata.RowCount.Handler.class),
                ReflectiveRelMetadataProvider.reflectiveSource(
                        metadata.new Selectivities(), BuiltInMetadata.Selectivity.Handler.class),
                ReflectiveRelMetadataProvider.reflectiveSource(
                        metadata.new DistinctCounts(), BuiltInMetadata.DistinctRowCount.Handler.class),
                DefaultRelMetadataProvider.INSTANCE));
    }

    private double rows(RelNode rel, @Nullable RexNode predicate) {
        RelNode plan = filtered(rel, predicate);
        return optimizer.estimate(plan, session).rows(plan).rows();
    }

    private double selectivity(RelNode rel, @Nullable RexNode predicate) {
        return Math.min(1, rows(rel, predicate) / Math.max(1, rows(rel, null)));
    }

    private double groups(RelNode rel, ImmutableBitSet fields, @Nullable RexNode predicate) {
        RelNode plan = filtered(rel, predicate);
        // Statistics are fetched only for the columns that a plan uses.
        return optimizer
                .estimate(LogicalAggregate.create(plan, List.of(), fields, null, List.of()), session)
                .groups(plan, fields)
                .rows();
    }

    private static RelNode filtered(RelNode rel, @Nullable RexNode predicate) {
        RelNode plan = plain(rel, new HashSet<>());
        // Calcite also asks a semi join about its own condition, which reads columns that the join does not put out.
        return predicate != null && Columns.of(predicate).length() <= Plans.width(plan)
                ? Plans.filter(plan, Conjuncts.of(predicate))
                : plan;
    }

    /** A plan with one member in the place of each of a planner's vertices or subsets. */
    private static RelNode plain(RelNode rel, Set<RelNode> above) {
        // A subset's best plan can lead back to the subset, but the node that it was made for cannot.
        RelNode node =
                rel instanceof RelSubset subset && subset.getOriginal() != null ? subset.getOriginal() : rel.stripped();
        if (!above.add(node)) {
            throw new CyclicMetadataException();
        }
        // An engine's own join may insist on inputs of its convention.
        RelNode result = node instanceof Join join && !(join instanceof AsofJoin)
                ? Plans.join(
                        plain(join.getLeft(), above),
                        plain(join.getRight(), above),
                        join.getJoinType(),
                        List.of(join.getCondition()))
                : Plans.mapInputs(node, input -> plain(input, above));
        above.remove(node);
        return result;
    }

    /** Public only for Calcite's generated code, which picks a method by the node's class. */
    public final class RowCounts implements MetadataHandler<BuiltInMetadata.RowCount> {
        private RowCounts() {}

        @Override
        public MetadataDef<BuiltInMetadata.RowCount> getDef() {
            return BuiltInMetadata.RowCount.DEF;
        }

        public Double getRowCount(TableScan scan, RelMetadataQuery query) {
            return rows(scan, null);
        }

        public Double getRowCount(Filter filter, RelMetadataQuery query) {
            return rows(filter, null);
        }

        public Double getRowCount(Join join, RelMetadataQuery query) {
            return rows(join, null);
        }

        public Double getRowCount(Aggregate aggregate, RelMetadataQuery query) {
            return rows(aggregate, null);
        }
    }

    /** Public only for Calcite's generated code. */
    public final class Selectivities implements MetadataHandler<BuiltInMetadata.Selectivity> {
        private Selectivities() {}

        @Override
        public MetadataDef<BuiltInMetadata.Selectivity> getDef() {
            return BuiltInMetadata.Selectivity.DEF;
        }

        public Double getSelectivity(TableScan scan, RelMetadataQuery query, @Nullable RexNode predicate) {
            return selectivity(scan, predicate);
        }

        public Double getSelectivity(Join join, RelMetadataQuery query, @Nullable RexNode predicate) {
            return selectivity(join, predicate);
        }
    }

    /** Public only for Calcite's generated code. */
    public final class DistinctCounts implements MetadataHandler<BuiltInMetadata.DistinctRowCount> {
        private DistinctCounts() {}

        @Override
        public MetadataDef<BuiltInMetadata.DistinctRowCount> getDef() {
            return BuiltInMetadata.DistinctRowCount.DEF;
        }

        public Double getDistinctRowCount(
                TableScan scan, RelMetadataQuery query, ImmutableBitSet fields, @Nullable RexNode predicate) {
            return groups(scan, fields, predicate);
        }

        public Double getDistinctRowCount(
                Join join, RelMetadataQuery query, ImmutableBitSet fields, @Nullable RexNode predicate) {
            return groups(join, fields, predicate);
        }
    }
}
