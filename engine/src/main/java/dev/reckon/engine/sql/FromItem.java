package dev.reckon.engine.sql;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;

/** Marks the rows of an item of FROM that a subquery reads, until {@link Correlations} has found them. */
final class FromItem extends SingleRel {
    private final SqlValidatorNamespace namespace;

    FromItem(RelNode rows, SqlValidatorNamespace namespace) {
        super(rows.getCluster(), rows.getTraitSet(), rows);
        this.namespace = namespace;
    }

    SqlValidatorNamespace namespace() {
        return namespace;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new FromItem(sole(inputs), namespace);
    }
}
