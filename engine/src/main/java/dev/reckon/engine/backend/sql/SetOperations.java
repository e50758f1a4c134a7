package dev.reckon.engine.backend.sql;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Writes UNION, INTERSECT, EXCEPT and recursive queries. */
final class SetOperations {
    /** Engines parse a chain of branches into a tree as deep as it is long, so a longer union is split in groups. */
    private static final int LONGEST_CHAIN = 50;

    private final Operators operators;
    private final Scopes scopes;
    private final Dialect dialect;

    SetOperations(Operators operators, Scopes scopes, Dialect dialect) {
        this.operators = operators;
        this.scopes = scopes;
        this.dialect = dialect;
    }

    Select write(SetOp operation) {
        String keywords = operation.kind + (operation.all ? " ALL" : "");
        RelDataType rowType = operation.getRowType();
        List<Layout.Part> branches =
                branches(operation instanceof Union union ? leaves(union) : operation.getInputs(), rowType);
        while (operation instanceof Union && branches.size() > LONGEST_CHAIN) {
            branches = Lists.partition(branches, LONGEST_CHAIN).stream()
                    .map(group -> chain(group, keywords))
                    .toList();
        }
        Layout.Part query = chain(branches, keywords);
        return scopes.over(layout -> layout.nested(query), scopes.names(rowType));
    }

    Select write(RepeatUnion recursion) {
        String name = recursiveName(Objects.requireNonNull(recursion.getTransientTable()));
        List<Layout.Part> steps = recursion.getInputs().stream()
                .map(input -> step(input, recursion.getRowType()))
                .toList();
        Layout.Part body = chain(steps, recursion.all ? "UNION ALL" : "UNION");
        Layout.Part query = layout ->
                layout.add("WITH RECURSIVE " + name + " AS ").nested(body).line("SELECT * FROM " + name);
        return scopes.over(layout -> layout.nested(query), scopes.names(recursion.getRowType()));
    }

    /** The name of a recursive query must not hide a table that its first step reads. */
    String recursiveName(RelOptTable rowsSoFar) {
        return dialect.identifier("recursive " + rowsSoFar.getQualifiedName().getLast());
    }

    /** The inputs of a union, and of the unions just like it that are nested in it. */
    private static List<RelNode> leaves(Union top) {
        Predicate<RelNode> alike = node -> node instanceof Union union
                && union.all == top.all
                && SqlTypeUtil.equalAsStructSansNullability(
                        top.getCluster().getTypeFactory(), union.getRowType(), top.getRowType(), null);
        Traverser<RelNode> nested = Traverser.forTree(node -> alike.test(node) ? node.getInputs() : List.of());
        return Streams.stream(nested.depthFirstPreOrder(top))
                .filter(alike.negate())
                .toList();
    }

    private static Layout.Part chain(List<Layout.Part> branches, String keywords) {
        return layout -> {
            layout.nested(branches.getFirst());
            branches.stream()
                    .skip(1)
                    .forEach(branch -> layout.line(keywords + " ").nested(branch));
        };
    }

    private List<Layout.Part> branches(List<RelNode> inputs, RelDataType rowType) {
        List<String> names = scopes.names(rowType);
        return inputs.stream().map(input -> branch(input, rowType).named(names)).toList();
    }

    /** PostgreSQL wants both steps of a recursion to have the same precision, which it knows only from a cast. */
    private Layout.Part step(RelNode input, RelDataType rowType) {
        Select select = branch(input, rowType);
        select.compute(Streams.zip(
                        select.columns().stream(),
                        RelOptUtil.getFieldTypeList(rowType).stream(),
                        (sql, type) -> SqlTypeUtil.isDecimal(type) ? dialect.cast(sql, type) : sql)
                .toList());
        return select.named(scopes.names(rowType));
    }

    private Select branch(RelNode input, RelDataType rowType) {
        Select select = operators.write(input);
        List<RelDataType> from = RelOptUtil.getFieldTypeList(input.getRowType());
        List<RelDataType> to = RelOptUtil.getFieldTypeList(rowType);
        List<String> row = select.columns();
        select.compute(IntStream.range(0, row.size())
                .mapToObj(i -> dialect.coerce(row.get(i), from.get(i), to.get(i)))
                .toList());
        return select;
    }
}
