package dev.slurmvis.e2e.support;

import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.junit.jupiter.api.extension.support.TypeBasedParameterResolver;

final class LabExtension extends TypeBasedParameterResolver<Lab>
        implements TestExecutionExceptionHandler, AfterEachCallback {
    @Override
    public Lab resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return lab(context);
    }

    /** Prints the evidence before the clean-up destroys it. */
    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        System.err.println("=== The lab when " + context.getDisplayName() + " failed\n"
                + lab(context).describe());
        throw failure;
    }

    @Override
    public void afterEach(ExtensionContext context) {
        lab(context).cleanUp();
    }

    private static Lab lab(ExtensionContext context) {
        return context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).getOrComputeIfAbsent(Lab.class);
    }
}
