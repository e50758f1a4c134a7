package dev.reckon.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.google.common.base.Splitter;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** The lines between modules and packages that {@code docs/architecture.md} draws. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("-test/"))
            .importPackages(
                    "dev.reckon.stats",
                    "dev.reckon.rules",
                    "dev.reckon.optimizer",
                    "dev.reckon.engine",
                    "dev.reckon.cli");

    @Test
    void packagesFormNoCycles() {
        slices().matching("dev.reckon.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void aQueryGoesOneWayThroughTheOptimizer() {
        assertEachUsesOnlyThoseBefore(
                "dev.reckon.optimizer",
                "session target rel sketch reaggregate planning interpret graph rewrite fetch rollup facts estimate"
                        + " linked history probe costed physical order explain . embed");
    }

    @Test
    void aStatementGoesOneWayThroughTheEngine() {
        assertEachUsesOnlyThoseBefore(
                "dev.reckon.engine",
                "error text embedded catalog statement sql analyze backend measure layout rollup . jdbc");
    }

    @Test
    void statisticsKnowNoSqlAndNoEngine() {
        assertIndependent(
                "dev.reckon.stats..",
                "org.apache.calcite..",
                "java.sql..",
                "org.duckdb..",
                "dev.reckon.rules..",
                "dev.reckon.optimizer..",
                "dev.reckon.engine..");
    }

    @Test
    void rulesKnowNothingElseOfReckon() {
        assertIndependent("dev.reckon.rules..", "dev.reckon.stats..", "dev.reckon.optimizer..", "dev.reckon.engine..");
    }

    @Test
    void theOptimizerKnowsNoFilesAndNoEngine() {
        assertIndependent(
                "dev.reckon.optimizer..", "java.nio.file..", "java.sql..", "org.duckdb..", "dev.reckon.engine..");
    }

    @Test
    void theEngineKnowsNoTerminal() {
        assertIndependent("dev.reckon.engine..", "picocli..", "org.jline..", "me.tongfei..", "dev.reckon.cli..");
    }

    @Test
    void theCommandLineDoesNotKnowHowAnythingIsPlanned() {
        assertIndependent(
                "dev.reckon.cli..",
                "org.apache.calcite.rel.core..",
                "org.apache.calcite.rex..",
                "dev.reckon.rules..",
                "dev.reckon.optimizer.rewrite..",
                "dev.reckon.optimizer.order..");
    }

    @Test
    void thereIsNoStaticState() {
        fields().that().areStatic().should().beFinal().check(CLASSES);
    }

    /** The names are those of all packages below the root, which is itself a dot. */
    private static void assertEachUsesOnlyThoseBefore(String root, String names) {
        String[] packages = Splitter.on(' ')
                .splitToStream(names)
                .map(name -> name.equals(".") ? root : root + "." + name + "..")
                .toArray(String[]::new);
        classes()
                .that()
                .resideInAPackage(root + "..")
                .should()
                .resideInAnyPackage(packages)
                .check(CLASSES);
        for (int i = 1; i < packages.length; i++) {
            assertIndependent(packages[i - 1], Arrays.copyOfRange(packages, i, packages.length));
        }
    }

    private static void assertIndependent(String part, String... others) {
        noClasses()
                .that()
                .resideInAPackage(part)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(others)
                .check(CLASSES);
    }
}
