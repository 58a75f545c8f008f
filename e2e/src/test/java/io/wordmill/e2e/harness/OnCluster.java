package io.wordmill.e2e.harness;

import java.io.IOException;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.support.TypeBasedParameterResolver;
import org.junit.jupiter.api.parallel.Isolated;

/** Gives each test a {@link Sandbox}, and saves the evidence from it when the test fails. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(OnCluster.Sandboxes.class)
public @interface OnCluster {

  /** JUnit closes what a test's store holds when that test ends. */
  final class Sandboxes extends TypeBasedParameterResolver<Sandbox>
      implements AfterTestExecutionCallback {
    static final Path REPORTS = Path.of("e2e/target/reports");

    @Override
    public Sandbox resolveParameter(ParameterContext parameter, ExtensionContext test) {
      return store(test).computeIfAbsent(Sandbox.class, _ -> new Sandbox(), Sandbox.class);
    }

    @Override
    public void afterTestExecution(ExtensionContext test) throws IOException {
      Sandbox sandbox = store(test).get(Sandbox.class, Sandbox.class);
      if (sandbox != null && test.getExecutionException().isPresent()) {
        String name = test.getRequiredTestMethod().getName() + "-" + sandbox.namespace();
        Path file = REPORTS.resolve(name + ".txt");
        test.publishReportEntry(sandbox.stateInBrief());
        Files.writeString(file, sandbox.visibleState() + "--- operator\n" + Operator.log());
        System.err.println("Events, logs and resources are in " + file);
      }
      if (sandbox != null && !test.getRequiredTestClass().isAnnotationPresent(Isolated.class)) {
        sandbox.assertOperatorDidNotCrash();
      }
    }

    private static ExtensionContext.Store store(ExtensionContext test) {
      return test.getStore(ExtensionContext.Namespace.create(test.getUniqueId()));
    }
  }
}
