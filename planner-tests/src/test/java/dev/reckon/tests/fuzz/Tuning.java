package dev.reckon.tests.fuzz;

import dev.reckon.optimizer.session.Session;
import dev.reckon.optimizer.session.SessionProperties;
import dev.reckon.optimizer.session.SessionProperty;
import dev.reckon.optimizer.target.Capability;
import dev.reckon.optimizer.target.Target;
import dev.reckon.optimizer.target.UnitCosts;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;

/**
 * All that may change a query's plan, and must not change its rows.
 *
 * @param costs a seed by which the unit costs are distorted, or 0 for the engine's own
 * @param estimates the same for the estimates
 */
record Tuning(Map<String, String> settings, long costs, long estimates) {
    static final Tuning DEFAULT = new Tuning(Map.of(), 0, 0);

    private static final Map<String, List<String>> CHOICES = new TreeMap<>(Map.of(
            "cost_model", List.of("rows"),
            "join_memory_mb", List.of("0", "1"),
            "join_reordering_strategy", List.of("linearized", "greedy", "none"),
            "max_exact_subplans", List.of("0", "3"),
            "max_rule_firings", List.of("10000", "0", "1", "2"),
            "merge_join", List.of("force", "force", "never"),
            "workers", List.of("2", "3", "16")));

    private static final Set<Capability> OPTIONAL =
            Set.of(Capability.MARK_JOIN, Capability.ROW_VALUES, Capability.SHARED_SUBPLAN);

    Tuning {
        settings = Objects.requireNonNullElse(settings, Map.of());
    }

    static Tuning of(long seed, SessionProperties properties) {
        Dice dice = new Dice(seed);
        Map<String, String> settings = new TreeMap<>();
        int rarity = dice.pick(4, 12, 12, 50, 1_000);
        for (SessionProperty<?> property : properties.all()) {
            // What is off by default runs queries while planning, which is slow.
            if (property.defaultValue() instanceof Boolean on && dice.oneIn(on ? rarity : 50)) {
                settings.put(property.name(), String.valueOf(!on));
            }
        }
        CHOICES.forEach((name, values) -> {
            if (dice.oneIn(name.equals("merge_join") || name.equals("workers") ? 3 : 12)) {
                settings.put(name, dice.pick(values));
            }
        });
        return new Tuning(
                settings, dice.oneIn(4) ? 0 : dice.between(1, 9_999), dice.oneIn(4) ? 0 : dice.between(1, 9_999));
    }

    Session session() {
        Session session = Session.defaults();
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            session = session.with(setting.getKey(), setting.getValue());
        }
        return session;
    }

    /**
     * Each cost moves by up to a thousand times, and some capabilities go. Starting an operator is mostly free, or it would decide alone.
     */
    Target distort(Target target) {
        if (costs == 0) {
            return target;
        }
        Dice dice = new Dice(costs);
        DoubleUnaryOperator moved = cost -> cost * Math.pow(10, dice.between(-3, 3));
        UnitCosts own = target.costs();
        Capability[] capabilities = target.capabilities().stream()
                .filter(capability -> !OPTIONAL.contains(capability)
                        || !new Dice(costs + capability.name().hashCode()).oneIn(4))
                .toArray(Capability[]::new);
        return target.withCapabilities(capabilities)
                .withCosts(new UnitCosts(
                        moved.applyAsDouble(own.scanRow()),
                        moved.applyAsDouble(own.buildRow()),
                        moved.applyAsDouble(own.probeRow()),
                        moved.applyAsDouble(own.outputRow()),
                        moved.applyAsDouble(own.compareRows()),
                        moved.applyAsDouble(own.mergeRow()),
                        moved.applyAsDouble(own.lookupRow()),
                        moved.applyAsDouble(own.groupRow()),
                        moved.applyAsDouble(own.newGroup()),
                        dice.oneIn(4) ? own.startOperator() : 0,
                        moved.applyAsDouble(own.memoryByte()),
                        moved.applyAsDouble(own.networkByte())));
    }
}
