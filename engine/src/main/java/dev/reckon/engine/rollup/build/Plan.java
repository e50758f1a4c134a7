package dev.reckon.engine.rollup.build;

import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.rollup.level.TimeAxis;
import dev.reckon.engine.sql.CalciteTable;
import dev.reckon.engine.sql.ReckonTypeFactory;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.rel.PartitionScan;
import dev.reckon.rules.plan.Plans;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** A logical plan that grows an operator at a time. It is run as it is written. */
record Plan(RelNode rel) {
    static RelOptCluster newCluster() {
        return RelOptCluster.create(
                new HepPlanner(HepProgram.builder().build()), new RexBuilder(new ReckonTypeFactory()));
    }

    static Plan scan(RelOptCluster cluster, CatalogTable table) {
        return new Plan(CalciteTable.scan(cluster, table));
    }

    static Plan unionOf(List<Plan> plans) {
        return plans.size() == 1
                ? plans.getFirst()
                : new Plan(LogicalUnion.create(plans.stream().map(Plan::rel).toList(), true));
    }

    RexBuilder rex() {
        return rel.getCluster().getRexBuilder();
    }

    RexNode field(int position) {
        return rex().makeInputRef(rel, position);
    }

    RexNode field(String name) {
        return field(rel.getRowType().getFieldNames().indexOf(name));
    }

    /** Narrows a scan to at least one of its table's files. */
    Plan onlyOf(List<String> files, int total) {
        return files.size() == total
                ? this
                : new Plan(new PartitionScan((TableScan) rel, files, total, rex().makeLiteral(true)));
    }

    Plan filter(RexNode condition) {
        return condition.isAlwaysTrue() ? this : new Plan(LogicalFilter.create(rel, condition));
    }

    /** The rows at these times. With no time column there is one bucket, which is taken whole. */
    Plan within(@Nullable TimeAxis time, ValueSet times) {
        return time == null ? this : filter(time.within(rex(), field(time.column()), times));
    }

    Plan project(List<RexNode> values) {
        return new Plan(LogicalProject.create(rel, List.of(), values, (List<String>) null, Set.of()));
    }

    /** A value for each of these columns, with its name and type. */
    Plan project(List<RexNode> values, List<Column> columns) {
        List<RexNode> typed = IntStream.range(0, values.size())
                .mapToObj(i -> rex().ensureType(
                                columns.get(i).type().toRelDataType(rex().getTypeFactory()), values.get(i), false))
                .toList();
        List<String> names = columns.stream().map(Column::name).toList();
        return new Plan(LogicalProject.create(rel, List.of(), typed, names, Set.of()));
    }

    /** Pairs the rows that agree in so many leading fields, NULLs included. */
    Plan joinOnFirstFields(int keys, Plan right) {
        List<RexNode> agreements = IntStream.range(0, keys)
                .mapToObj(key -> rex().makeCall(
                                SqlStdOperatorTable.IS_NOT_DISTINCT_FROM,
                                field(key),
                                RexUtil.shift(right.field(key), Plans.width(rel))))
                .toList();
        return new Plan(Plans.join(rel, right.rel, JoinRelType.INNER, agreements));
    }

    Plan sortedByFirstField() {
        return new Plan(LogicalSort.create(rel, RelCollations.of(0), null, null));
    }
}
