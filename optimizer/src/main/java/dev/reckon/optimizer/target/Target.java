package dev.reckon.optimizer.target;

import com.google.common.collect.Sets;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlOperator;

/**
 * The engine that a plan is for. The optimizer adds no operator or function that its target cannot run.
 *
 * @param name what EXPLAIN calls the engine
 * @param capabilities what it can do beyond the basics
 * @param costs what its steps cost
 * @param semantics how it compares values
 * @param functions whether it runs a function that a rewrite would bring into a query
 */
public record Target(
        String name,
        Set<Capability> capabilities,
        UnitCosts costs,
        Semantics semantics,
        Predicate<SqlOperator> functions) {
    /** Copies the capabilities. */
    public Target {
        capabilities = Sets.immutableEnumSet(capabilities);
    }

    /** An engine that runs Calcite's logical operators and standard functions, and has declared nothing more. */
    public static Target named(String name) {
        return new Target(
                name,
                Set.of(),
                UnitCosts.DEFAULT,
                Semantics.UNDECLARED,
                function -> !function.getClass().getName().startsWith("dev.reckon."));
    }

    /** This target with exactly these capabilities. */
    public Target withCapabilities(Capability... newCapabilities) {
        return new Target(name, Set.of(newCapabilities), costs, semantics, functions);
    }

    /** This target with other costs. */
    public Target withCosts(UnitCosts newCosts) {
        return new Target(name, capabilities, newCosts, semantics, functions);
    }

    /** This target with other semantics. */
    public Target withSemantics(Semantics newSemantics) {
        return new Target(name, capabilities, costs, newSemantics, functions);
    }

    /** This target with another test of which functions it runs. */
    public Target withFunctions(Predicate<SqlOperator> newFunctions) {
        return new Target(name, capabilities, costs, semantics, newFunctions);
    }

    /** Whether the engine has a capability. */
    public boolean can(Capability capability) {
        return capabilities.contains(capability);
    }
}
