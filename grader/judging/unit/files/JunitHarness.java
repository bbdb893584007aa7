package grader_unit;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * The harness of JUnit, as suite.hpp describes it. Its arguments are `all` or `enabled`, and then
 * the classes of tests.
 */
public final class JunitHarness implements TestExecutionListener, PostDiscoveryFilter {
  private static final Set<String> LEFT_OUT = new HashSet<>();

  private final Map<String, String> secrets = new HashMap<>();
  private final PrintStream out;
  private MethodSource method;
  private long start;

  /** Leaves out the tests that only appear as their method runs. */
  public static final class Skipper implements ExecutionCondition, InvocationInterceptor {
    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
      return LEFT_OUT.contains(escaped(context.getUniqueId()))
          ? ConditionEvaluationResult.disabled("")
          : ConditionEvaluationResult.enabled("");
    }

    @Override
    @SuppressWarnings("deprecation") // its successor is not in Ubuntu 22.04's JUnit
    public void interceptDynamicTest(Invocation<Void> test, ExtensionContext context)
        throws Throwable {
      if (LEFT_OUT.contains(escaped(context.getUniqueId()))) {
        test.skip();
      } else {
        test.proceed();
      }
    }
  }

  private JunitHarness() throws IOException {
    for (String line : new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\n")) {
      String[] fields = line.split("\t");
      if (fields.length == 2) secrets.put(fields[1], fields[0]);
      if (fields[0].equals("-")) LEFT_OUT.add(fields[1]);
    }
    System.in.close();
    System.setIn(java.io.InputStream.nullInputStream());
    out = new PrintStream(new FileOutputStream("/proc/self/fd/3", true), true, "UTF-8");
  }

  /** Runs the tests. */
  public static void main(String[] arguments) throws IOException {
    JunitHarness harness = new JunitHarness();
    ClassLoader.getSystemClassLoader().setDefaultAssertionStatus(true);
    System.setProperty("java.io.tmpdir", System.getProperty("user.dir"));
    LauncherDiscoveryRequestBuilder request =
        LauncherDiscoveryRequestBuilder.request()
            .filters(harness)
            .configurationParameter("junit.jupiter.extensions.autodetection.enabled", "true")
            .configurationParameter("junit.jupiter.execution.parallel.enabled", "false");
    if (arguments[0].equals("all")) {
      request.configurationParameter(
          "junit.jupiter.conditions.deactivate", "org.junit.*DisabledCondition");
    }
    for (int i = 1; i < arguments.length; ++i) {
      request.selectors(DiscoverySelectors.selectClass(arguments[i]));
    }
    LauncherFactory.create().execute(request.build(), harness);
    harness.say("D");
    Runtime.getRuntime().halt(0); // even if a test left a thread running
  }

  private static String escaped(Object field) {
    return String.valueOf(field).replace("\\", "\\\\").replace("\t", "\\t").replace("\n", "\\n");
  }

  private void say(Object... fields) {
    List<String> line = new ArrayList<>();
    for (Object field : fields) line.add(escaped(field));
    out.println(String.join("\t", line));
  }

  @Override
  public FilterResult apply(TestDescriptor test) {
    for (TestDescriptor part = test; part != null; part = part.getParent().orElse(null)) {
      if (LEFT_OUT.contains(escaped(part.getUniqueId()))) return FilterResult.excluded("");
    }
    return FilterResult.included("");
  }

  @Override
  public void executionStarted(TestIdentifier test) {
    Object source = test.getSource().orElse(null);
    if (source instanceof MethodSource) method = (MethodSource) source;
    start = System.nanoTime();
    if (!test.isTest()) {
      say("G", test.getUniqueId());
      return;
    }
    String shown = test.getDisplayName();
    String name = method == null ? shown : method.getMethodName();
    if (!shown.equals(name) && !shown.startsWith(name + "(")) {
      name = name.concat(shown.startsWith("[") ? " ".concat(shown) : " (" + shown + ")");
    }
    String owner = method == null ? "" : method.getClassName();
    String[] classes = owner.substring(owner.lastIndexOf('.') + 1).split("\\$");
    say("B", test.getUniqueId(), name, classes[classes.length - 1], classes[0].concat(".java"));
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    String id = test.getUniqueId();
    long time = (System.nanoTime() - start) / 1000;
    Throwable error = result.getThrowable().orElse(null);
    if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
      say("S", id);
    } else if (error != null) {
      boolean isCheck = error instanceof AssertionError && error.getMessage() != null;
      String kind = error instanceof AssertionError ? "check" : "error";
      say("F", id, time, kind, isCheck ? error.getMessage() : error, traceOf(error));
    } else if (test.isTest()) {
      say("P", id, time, secrets.getOrDefault(escaped(id), ""));
    } else {
      say("E", id);
    }
  }

  /** With the frames of its causes first. */
  private static String traceOf(Throwable error) {
    List<String> frames = new ArrayList<>();
    for (int depth = 0; error != null && depth < 8; ++depth, error = error.getCause()) {
      StackTraceElement[] stack = error.getStackTrace();
      for (int i = Math.min(stack.length, 40) - 1; i >= 0; --i) {
        if (stack[i].getModuleName() != null || stack[i].getClassName().startsWith("org.junit.")) {
          continue; // a library's Stack.java is not the student's
        }
        frames.add(0, stack[i].getFileName() + ":" + stack[i].getLineNumber());
      }
    }
    return String.join("|", frames);
  }
}
