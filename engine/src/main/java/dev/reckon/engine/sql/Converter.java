package dev.reckon.engine.sql;

import dev.reckon.rules.plan.Plans;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptPredicateList;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.hint.RelHint;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.jspecify.annotations.Nullable;

/** Calcite's converter, for one valid query. */
final class Converter extends SqlToRelConverter {
    private final Ties ties;
    private final DrawnQueries drawn = new DrawnQueries();
    private int scans;
    private int queries;
    private @Nullable OuterReads outerReads;

    Converter(SqlValidator validator, Prepare.CatalogReader reader, boolean opaqueTypes) {
        super(
                (_, _, _, _) -> {
                    throw new UnsupportedOperationException("views");
                },
                validator,
                reader,
                RelOptCluster.create(
                        new HepPlanner(HepProgram.builder().build()), new RexBuilder(validator.getTypeFactory())),
                opaqueTypes ? new TextCasts(new Convertlets()) : new Convertlets(),
                Dialect.CONVERTER);
        this.ties = new Ties(validator);
    }

    /** The query with exactly its result's columns, under these names made unique. */
    RelNode convert(SqlNode query, List<String> names) {
        OuterReads reads = new OuterReads(Objects.requireNonNull(validator), query);
        outerReads = reads;
        RelRoot hidden = withoutInference(query);
        RelNode bound = reads.isEmpty() ? hidden.rel : Correlations.bind(hidden.rel);
        RelRoot root = hidden.withRel(InheritedOrder.settle(drawn.settle(bound)));
        List<String> unique = SqlValidatorUtil.uniquify(names, SqlValidatorUtil.EXPR_SUGGESTER, false);
        if (root.isRefTrivial() && root.rel.getRowType().getFieldNames().equals(unique)) {
            return root.rel;
        }
        if (root.isRefTrivial() && root.rel instanceof LogicalProject top) {
            return LogicalProject.create(
                    top.getInput(), top.getHints(), top.getProjects(), unique, top.getVariablesSet());
        }
        List<RexNode> fields = root.fields.stream()
                .<RexNode>map(field -> rexBuilder.makeInputRef(root.rel, field.getKey()))
                .toList();
        return LogicalProject.create(root.rel, List.of(), fields, unique, Set.of());
    }

    /**
     * Calcite infers predicates on its way to ask whether a DISTINCT is needed, and fails on a comparison with NULL or
     * on a subquery under INTERSECT. The answer is not used, so it is told of none.
     */
    private RelRoot withoutInference(SqlNode query) {
        Supplier<RelMetadataQuery> standard = cluster.getMetadataQuerySupplier();
        cluster.setMetadataQuerySupplier(() -> new RelMetadataQuery() {
            @Override
            public RelOptPredicateList getPulledUpPredicates(RelNode rel) {
                return RelOptPredicateList.EMPTY;
            }
        });
        RelRoot root = convertQuery(query, false, true);
        cluster.setMetadataQuerySupplier(standard);
        cluster.invalidateMetadataQuery();
        return root;
    }

    @Override
    protected void convertFrom(Blackboard board, @Nullable SqlNode from, @Nullable List<String> fieldNames) {
        int drawsBefore = drawn.draws();
        drawn.see(from);
        super.convertFrom(board, from, fieldNames);
        if (from instanceof SqlWithItem query && drawn.draws() > drawsBefore) {
            board.setRoot(drawn.reader(query, Objects.requireNonNull(board.root)), true);
        }
        if (from != null
                && outerReads != null
                && outerReads.mark(from, Objects.requireNonNull(board.root)) instanceof FromItem marked) {
            board.setRoot(marked, true);
        }
    }

    @Override
    protected @Nullable RexNode convertExtendedExpression(SqlNode node, Blackboard board) {
        drawn.see(node);
        return switch (node) {
            case SqlIdentifier name when outerReads != null -> outerReads.hide(name, board.scope, rexBuilder);
            case SqlCall call when InList.isOverExpressions(call) -> InList.compareEach(board, call);
            case SqlCall call -> ties.convert(call, board.scope, board);
            default -> null;
        };
    }

    @Override
    protected RelRoot convertQueryRecursive(SqlNode query, boolean top, @Nullable RelDataType targetRowType) {
        if (++queries > Limits.QUERIES) {
            throw Limits.exceeded(Limits.QUERIES, "queries");
        }
        RelRoot root = super.convertQueryRecursive(query, top, targetRowType);
        return top ? root.withRel(asNullableAsValidated(root.rel, query)) : root;
    }

    /**
     * The validator takes {@code a % 2} to be nullable if some grouping set lacks {@code a}, even where all of them have
     * {@code a % 2}. Calcite then refuses its own plan, in which it is not.
     */
    private RelNode asNullableAsValidated(RelNode rel, SqlNode query) {
        List<RexNode> columns = Plans.columns(rel);
        for (RelDataTypeField field :
                Objects.requireNonNull(validator).getValidatedNodeType(query).getFieldList()) {
            RexNode column = columns.get(field.getIndex());
            if (field.getType().isNullable() && !column.getType().isNullable()) {
                columns.set(
                        field.getIndex(),
                        rexBuilder.makeAbstractCast(
                                typeFactory.createTypeWithNullability(column.getType(), true), column, false));
            }
        }
        return columns.stream().allMatch(RexInputRef.class::isInstance)
                ? rel
                : Plans.project(rel, columns, rel.getRowType().getFieldNames());
    }

    @Override
    protected RelNode convertSetOp(SqlCall call) {
        RelNode rel = super.convertSetOp(call);
        return rel instanceof RepeatUnion recursion ? Rounds.inOneType(recursion) : rel;
    }

    @Override
    public RelNode toRel(RelOptTable table, List<RelHint> hints) {
        if (++scans > Limits.TABLES) {
            throw Limits.exceeded(Limits.TABLES, "tables");
        }
        return LogicalTableScan.create(cluster, table, hints);
    }
}
