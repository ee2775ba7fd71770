package dev.autoload;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.autoload.target.TableChange;
import dev.autoload.target.Target;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    /** A subpackage is in its parent's layer, unless it is listed itself. */
    private static final List<String> TOP_TO_BOTTOM =
            List.of(("cli report watch app extract maintain correct recover preview load batch change feed arrival"
                            + " change.memory table archive audit directory progress source query spark rows target convert infer format nested parquet"
                            + " intake landing ledger spec type io problem")
                    .split(" "));

    private static final JavaClasses PRODUCT = importProduct();

    private static JavaClasses importProduct() {
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        return new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                .importPackages("dev.autoload");
    }

    /** Returns -1 for a class that is in no layer, such as a library's. */
    private static int layerOf(JavaClass type) {
        for (String name = type.getPackageName();
                name.startsWith("dev.autoload.");
                name = name.substring(0, name.lastIndexOf('.'))) {
            int layer = TOP_TO_BOTTOM.indexOf(name.substring("dev.autoload.".length()));
            if (layer >= 0) {
                return layer;
            }
        }
        return -1;
    }

    private static void checkOnly(String user, String... used) {
        noClasses()
                .that()
                .resideOutsideOfPackage(user)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(used)
                .check(PRODUCT);
    }

    @Test
    void dependenciesPointDown() {
        assertThat(PRODUCT).allMatch(type -> layerOf(type) >= 0, "is in a layer");
        assertThat(PRODUCT.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> layerOf(use.getTargetClass()) >= 0)
                        .filter(use -> layerOf(use.getTargetClass()) < layerOf(use.getOriginClass()))
                        .map(Dependency::getDescription))
                .isEmpty();
    }

    @Test
    void packagesHaveNoCycle() {
        slices().matching("dev.autoload.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void onlySparkImportsSpark() {
        checkOnly("dev.autoload.spark..", "org.apache.spark..", "scala..", "dev.autoload.spark.dataset..");
    }

    @Test
    void onlyTheXlsReaderImportsPoi() {
        checkOnly("dev.autoload.format.workbook.xls", "org.apache.poi..");
    }

    @Test
    void theSeamKnowsNoJdbc() {
        noClasses()
                .that()
                .resideInAPackage("dev.autoload.target")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.sql..", "javax.sql..", "io.delta..")
                .check(PRODUCT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"delta", "duckdb", "mariadb", "postgres"})
    void aTargetIsReachedOnlyThroughItsProvider(String target) {
        String own = "dev.autoload.target." + target + "..";
        checkOnly(own, own);
    }

    @Test
    void onlyDatabasesUseTheSharedSql() {
        checkOnly("dev.autoload.target.*", "dev.autoload.target.sql..");
    }

    @Test
    void onlyTheRunnerAndTheAuditCommit() {
        noClasses()
                .that(not(resideInAnyPackage("dev.autoload.target..", "dev.autoload.audit")))
                .and()
                .doNotHaveSimpleName("BatchRunner")
                .should()
                .callMethod(Target.class, "commit", TableChange.class)
                .check(PRODUCT);
    }
}
