package grader_batch;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** The harness of Java, as languages/repairing.hpp describes it. */
public final class Batch {
  public static int grader_variant;
  private static final Map<String, byte[]> classes = new HashMap<>();
  private static final BitSet seen = new BitSet();
  private static PrintStream answers;
  private static volatile int status;
  private static long steps;
  private static long limit;
  private static int trace;
  private static int events;

  private Batch() {}

  /** Loads the program's classes anew, so that each job has its own static variables. */
  private static final class Loader extends ClassLoader {
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      byte[] code = classes.computeIfAbsent(name, Batch::codeOf);
      if (code.length == 0 || name.startsWith("grader_batch.")) return super.loadClass(name, resolve);
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineClass(name, code, 0, code.length);
    }
  }

  private static byte[] codeOf(String name) {
    Path file = Paths.get(System.getProperty("java.class.path"), name.replace('.', '/') + ".class");
    try {
      return Files.readAllBytes(file);
    } catch (IOException error) {
      return new byte[0];
    }
  }

  /** Passes on what is written until the job has ended, and cannot be closed. */
  private static OutputStream streamTo(PrintStream target) {
    return new OutputStream() {
      @Override
      public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int start, int length) {
        if (target != null && status < 0) target.write(bytes, start, length);
      }
    };
  }

  public static OutputStream answer() {
    return streamTo(answers);
  }

  private static void mark(char letter, Object text) {
    answers.print("\u001e\u001f" + letter + text + "\n");
  }

  private static void end(int how) {
    if (status < 0) status = how;
  }

  public static void exit(int code) {
    end(code == 0 ? 0 : 1);
    throw new Error("exit");
  }

  public static boolean grader_step() {
    if (++steps <= limit) return false;
    end(2);
    throw new Error("too many steps");
  }

  private static boolean isTracing() {
    return trace == 2 && ++events < 5000;
  }

  public static boolean grader_hit(int statement) {
    if (isTracing() || (trace > 0 && !seen.get(statement))) mark('H', statement);
    seen.set(statement);
    return false;
  }

  public static void grader_value(int place, Object value) {
    if (!isTracing()) return;
    Object shown = value instanceof Character ? (Object) (int) (Character) value : value;
    String text = value instanceof String ? "\"" + value + "\"" : String.valueOf(shown);
    mark('V', place + " " + text.substring(0, Math.min(text.length(), 80)).replace("\n", "\\n"));
  }

  private static int nextNumber(InputStream plan) throws IOException {
    int number = 0;
    for (int digit = plan.read(); digit >= '0'; digit = plan.read()) number = 10 * number + digit - '0';
    return number;
  }

  private static void runJob() {
    final int threads = Thread.activeCount();
    status = -1;
    steps = events = 0;
    seen.clear();
    try {
      Method start = new Loader().loadClass("ENTRY_CLASS").getMethod("main", String[].class);
      start.setAccessible(true);
      start.invoke(null, (Object) new String[0]);
    } catch (ReflectiveOperationException | Error error) {
      end(1);
    }
    while (Thread.activeCount() > threads) Thread.yield();
    end(0);
  }

  public static void main(String[] unused) throws IOException {
    InputStream plan = System.in;
    boolean isFunction = nextNumber(plan) == 3;
    byte[][] inputs = new byte[nextNumber(plan)][];
    int jobs = nextNumber(plan);
    for (int i = 0; i < inputs.length; i++) {
      inputs[i] = new byte[nextNumber(plan)];
      new java.io.DataInputStream(plan).readFully(inputs[i]);
    }
    OutputStream file =
        isFunction ? new FileOutputStream("/proc/self/fd/3") : new FileOutputStream(FileDescriptor.out);
    answers = new PrintStream(new BufferedOutputStream(file), false, StandardCharsets.UTF_8.name());
    Thread.setDefaultUncaughtExceptionHandler((thread, error) -> end(1));
    for (int job = 0; job < jobs; job++) {
      grader_variant = nextNumber(plan);
      System.setIn(new ByteArrayInputStream(inputs[nextNumber(plan)]));
      System.setOut(new PrintStream(streamTo(isFunction ? null : answers)));
      limit = nextNumber(plan);
      trace = nextNumber(plan);
      mark('B', "");
      answers.flush();
      runJob();
      mark('S', steps);
      mark('E', status);
    }
    answers.flush();
  }
}
