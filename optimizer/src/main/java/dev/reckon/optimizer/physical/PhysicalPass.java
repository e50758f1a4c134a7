package dev.reckon.optimizer.physical;

import com.google.common.math.IntMath;
import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.physical.Partitioning.Scattered;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.optimizer.rel.PhysicalJoin;
import dev.reckon.rules.plan.Plans;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;

/**
 * Makes a plan of ordered joins physical. From the scans up, each node gets its cheapest plan for each useful
 * partitioning and order; the root takes the cheapest of its own, and only that one is built.
 */
public final class PhysicalPass {
    private final Planning planning;
    private final Assembly assembly;
    private final JoinChoices joins;
    private final IdentityHashMap<RelNode, Choices> known = new IdentityHashMap<>();

    private PhysicalPass(Planning planning, Estimator estimator) {
        this.planning = planning;
        this.assembly = new Assembly(new Cluster(planning), estimator);
        this.joins = new JoinChoices(new JoinOptions(planning), assembly);
    }

    /** The plan with its join methods, exchanges, sorts and aggregate steps chosen, where the target has a choice. */
    public static RelNode run(RelNode plan, Planning planning, Estimator estimator) {
        if (!JoinOptions.appliesTo(planning.target())) {
            return plan;
        }
        PhysicalPass pass = new PhysicalPass(planning, estimator);
        // The result goes to the client from wherever it is, so gathering it counts against no plan.
        Choices root = pass.choicesOf(plan);
        Candidate cheapest = root.candidates().getFirst();
        return (pass.assembly.cluster().shuffles() ? cheapest : pass.assembly.gathered(root, cheapest)).build();
    }

    private Choices choicesOf(RelNode node) {
        Choices choices = known.get(node);
        if (choices == null) {
            planning.checkCancelled();
            choices = choose(node);
            known.put(node, choices);
        }
        return choices;
    }

    private Choices choose(RelNode node) {
        Cluster cluster = assembly.cluster();
        return switch (node) {
            case TableScan scan -> scan(scan);
            case PhysicalJoin join -> join(join);
            case RelNode _ when cluster.shuffles() -> leftToTheEngine(node);
            case Aggregate aggregate
            when cluster.hasExchanges() && Aggregate.isSimple(aggregate) ->
                new AggregateChoices(aggregate, choicesOf(aggregate.getInput()), assembly).all();
            case Sort sort -> new SortChoices(sort, choicesOf(sort.getInput()), planning.target(), assembly).all();
            case Union union when union.all && cluster.hasExchanges() -> unionAll(union);
            default -> Passage.isRowByRow(node) ? rowByRow(node) : inOnePlace(node);
        };
    }

    private Choices scan(TableScan scan) {
        Delivery delivery = Delivery.of(scan, assembly.cluster());
        double cost = assembly.cluster().costs().scan(assembly.rows(scan));
        return new Choices(scan, delivery.equal(), List.of(new Candidate(delivery.properties(), cost, () -> scan)));
    }

    private Choices join(PhysicalJoin join) {
        RelNode onColumns = KeyColumns.computeBelow(join, assembly);
        return onColumns == join
                ? joins.of(join, choicesOf(join.getLeft()), choicesOf(join.getRight()))
                : choicesOf(onColumns);
    }

    private Choices rowByRow(RelNode node) {
        Choices input = choicesOf(node.getInput(0));
        Passage passage = Passage.through(node, input.equal());
        return new Choices(
                node,
                passage.equal(),
                input.candidates().stream()
                        .map(candidate -> new Candidate(
                                passage.apply(candidate.properties()),
                                candidate.cost(),
                                () -> rebuild(node, List.of(candidate))))
                        .toList());
    }

    private Choices leftToTheEngine(RelNode node) {
        if (Passage.isRowByRow(node)) {
            return rowByRow(node);
        }
        if (node instanceof Aggregate aggregate && Aggregate.isSimple(aggregate) && aggregate.getGroupCount() > 0) {
            return new ShuffledChoices(aggregate, choicesOf(aggregate.getInput()), assembly).all();
        }
        return over(
                node,
                pick(node, input -> input.candidates().getFirst()),
                new Scattered(assembly.cluster().workers()));
    }

    private Choices inOnePlace(RelNode node) {
        return over(node, pick(node, assembly::gathered), Partitioning.SINGLE);
    }

    /** It keeps all buckets of all its inputs. */
    private Choices unionAll(Union union) {
        List<Candidate> inputs = pick(union, input -> input.candidates().getFirst());
        int buckets = inputs.stream()
                .mapToInt(input -> input.properties().partitioning().buckets())
                .reduce(0, IntMath::saturatedAdd);
        return over(union, inputs, new Scattered(buckets));
    }

    private List<Candidate> pick(RelNode node, Function<Choices, Candidate> ofInput) {
        return node.getInputs().stream().map(this::choicesOf).map(ofInput).toList();
    }

    /** A node that passes no properties on, over one plan of each input. */
    private Choices over(RelNode node, List<Candidate> inputs, Partitioning result) {
        Candidate only = new Candidate(
                PhysicalProperties.unordered(result),
                inputs.stream().mapToDouble(Candidate::cost).sum(),
                () -> rebuild(node, inputs));
        return new Choices(node, EqualColumns.none(Plans.width(node)), List.of(only));
    }

    private RelNode rebuild(RelNode node, List<Candidate> inputs) {
        return assembly.like(
                node,
                Plans.withInputs(node, inputs.stream().map(Candidate::build).toList()));
    }
}
