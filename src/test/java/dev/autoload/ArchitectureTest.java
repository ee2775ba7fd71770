package dev.autoload;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final List<String> TOP_TO_BOTTOM = List.of(
            "cli",
            "report",
            "watch",
            "app",
            "extract",
            "maintain",
            "correct",
            "recover",
            "preview",
            "load",
            "change",
            "feed",
            "arrival",
            "table",
            "archive",
            "audit",
            "directory",
            "progress",
            "source",
            "target",
            "spark",
            "convert",
            "infer",
            "format",
            "parquet",
            "intake",
            "landing",
            "ledger",
            "spec",
            "type",
            "io",
            "problem");

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.autoload");

    private static String[] packages(List<String> names) {
        return names.stream().map(name -> "dev.autoload." + name + "..").toArray(String[]::new);
    }

    @Test
    void dependenciesPointDown() {
        noClasses().should().resideOutsideOfPackages(packages(TOP_TO_BOTTOM)).check(PRODUCT);
        for (int i = 1; i < TOP_TO_BOTTOM.size(); i++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(TOP_TO_BOTTOM.subList(i, i + 1)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(TOP_TO_BOTTOM.subList(0, i)))
                    .check(PRODUCT);
        }
        slices().matching("dev.autoload.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void sparkStaysAtTheEdge() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(List.of("engine", "sink")))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.spark..", "io.delta..", "scala..")
                .check(PRODUCT);
    }
}
