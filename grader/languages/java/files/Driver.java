package grader_driver;

import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;

/** Reads a function's arguments and writes its result. Its own package keeps its names apart. */
public final class Driver {
  private final byte[] input;
  private int position;
  private final StringBuilder json = new StringBuilder();

  public Driver() throws IOException {
    input = System.in.readAllBytes();
  }

  /** The next argument, of the given primitive, string or array type. */
  public Object read(Class<?> type) {
    String word = nextWord();
    if (type == int.class) return Integer.valueOf(word);
    if (type == long.class) return Long.valueOf(word);
    if (type == double.class) return Double.valueOf(word);
    if (type == boolean.class) return Boolean.valueOf(word.equals("1"));
    int count = Integer.parseInt(word);
    if (type == String.class) {
      position += count;
      return new String(input, position - count, count, StandardCharsets.UTF_8);
    }
    Object array = Array.newInstance(type.getComponentType(), count);
    for (int i = 0; i < count; i++) Array.set(array, i, read(type.getComponentType()));
    return array;
  }

  /** Hands the result to the grader, and ends the program even if it left threads running. */
  public void finish(Object result) throws IOException {
    write(result);
    try (FileOutputStream out = new FileOutputStream("/proc/self/fd/3")) {
      out.write(json.append('\n').toString().getBytes(StandardCharsets.UTF_8));
    }
    System.exit(0);
  }

  private String nextWord() {
    int start = position;
    while (input[position] != ' ') position++;
    return new String(input, start, position++ - start, StandardCharsets.US_ASCII);
  }

  private void write(Object value) {
    if (value == null || value instanceof Number || value instanceof Boolean) {
      json.append(value);
    } else if (value instanceof java.util.Collection) {
      write(((java.util.Collection<?>) value).toArray());
    } else if (value.getClass().isArray()) {
      json.append('[');
      for (int i = 0; i < Array.getLength(value); i++) {
        if (i > 0) json.append(',');
        write(Array.get(value, i));
      }
      json.append(']');
    } else {
      json.append('"');
      for (char c : value.toString().toCharArray()) {
        if (c < ' ' || c == '"' || c == '\\') {
          json.append("\\u00").append(Character.forDigit(c / 16, 16));
          json.append(Character.forDigit(c % 16, 16));
        } else {
          json.append(c);
        }
      }
      json.append('"');
    }
  }
}
