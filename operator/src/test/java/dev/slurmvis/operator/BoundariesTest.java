package dev.slurmvis.operator;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.slurmvis.operator.slurm.Slurm;
import java.time.Instant;
import java.time.InstantSource;
import org.junit.jupiter.api.Test;

class BoundariesTest {
    private static final JavaClasses OPERATOR = new ClassFileImporter().importPath("target/classes");

    @Test
    void decisionsReadNeitherTheNetworkNorAFileNorAClock() {
        noClasses()
                .that()
                .resideInAnyPackage("..lifecycle", "..plan")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "io.fabric8..", "io.javaoperatorsdk..", "okhttp3..", "java.net..", "java.nio.file..")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Slurm.class, InstantSource.class)
                .orShould()
                .callMethod(Instant.class, "now")
                .check(OPERATOR);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.slurmvis.operator.(*)..")
                .should()
                .beFreeOfCycles()
                .check(OPERATOR);
    }
}
