package grader_driver;

import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;

/** Reads a function's arguments and writes its result. Its own package keeps its names apart. */
public final class Driver {
  private static final int MOST_NODES = 2_000_000;

  private final byte[] input;
  private int position;
  private final StringBuilder json = new StringBuilder();
  private final Map<Class<?>, NodeType> nodeTypes = new HashMap<>();
  private final List<Object> treeNodes = new ArrayList<>();

  /** A ListNode or a TreeNode, which may be the author's own. */
  private static final class NodeType {
    final Field value;
    final Field[] links;
    private Constructor<?> shortest;

    NodeType(Class<?> type) throws ReflectiveOperationException {
      value = type.getDeclaredField("val");
      links =
          type.getSimpleName().equals("ListNode")
              ? new Field[] {type.getDeclaredField("next")}
              : new Field[] {type.getDeclaredField("left"), type.getDeclaredField("right")};
      for (Constructor<?> each : type.getDeclaredConstructors()) {
        if (shortest == null || each.getParameterCount() < shortest.getParameterCount()) {
          shortest = each;
        }
      }
      shortest.setAccessible(true);
      value.setAccessible(true);
      Field.setAccessible(links, true);
    }

    Object make() throws ReflectiveOperationException {
      Class<?>[] types = shortest.getParameterTypes();
      Object[] blanks = new Object[types.length];
      for (int i = 0; i < types.length; i++) blanks[i] = types[i].isPrimitive() ? 0 : null;
      return shortest.newInstance(blanks);
    }
  }

  public Driver() throws IOException {
    input = System.in.readAllBytes();
  }

  /** The next number. */
  public int count() {
    return Integer.parseInt(nextWord());
  }

  /** The next argument. From `level` on, each of `levels` is `[` for an array, or else a list. */
  public Object read(Class<?> item, String levels, int level) throws ReflectiveOperationException {
    if (level == levels.length()) return readItem(item);
    int count = count();
    if (levels.charAt(level) != '[') {
      List<Object> list = levels.charAt(level) == 'K' ? new LinkedList<>() : new ArrayList<>(count);
      for (int i = 0; i < count; i++) list.add(read(item, levels, level + 1));
      return list;
    }
    Object array = Array.newInstance(typeAt(item, levels, level + 1), count);
    for (int i = 0; i < count; i++) Array.set(array, i, read(item, levels, level + 1));
    return array;
  }

  /** Adds text to the result. */
  public void raw(String text) {
    json.append(text);
  }

  /** Adds a value to the result. */
  public void write(Object value) throws ReflectiveOperationException {
    if (value == null || value instanceof Number || value instanceof Boolean) {
      json.append(value);
    } else if (value instanceof Collection) {
      write(((Collection<?>) value).toArray());
    } else if (value.getClass().isArray()) {
      json.append('[');
      for (int i = 0; i < Array.getLength(value); i++) {
        if (i > 0) json.append(',');
        write(Array.get(value, i));
      }
      json.append(']');
    } else if (isNode(value.getClass())) {
      write(valuesFrom(value));
    } else {
      writeText(value.toString());
    }
  }

  /** Hands the result to the grader, and ends the program even if it left threads running. */
  public void finish() throws IOException {
    try (FileOutputStream out = new FileOutputStream("/proc/self/fd/3")) {
      out.write(json.append('\n').toString().getBytes(StandardCharsets.UTF_8));
    }
    System.exit(0);
  }

  private static Class<?> typeAt(Class<?> item, String levels, int level) {
    if (level == levels.length()) return item;
    if (levels.charAt(level) == 'K') return LinkedList.class;
    if (levels.charAt(level) == 'L') return ArrayList.class;
    return Array.newInstance(typeAt(item, levels, level + 1), 0).getClass();
  }

  private static boolean isNode(Class<?> type) {
    return type.getName().endsWith("ListNode") || type.getName().endsWith("TreeNode");
  }

  private NodeType nodeType(Class<?> type) throws ReflectiveOperationException {
    if (!nodeTypes.containsKey(type)) nodeTypes.put(type, new NodeType(type));
    return nodeTypes.get(type);
  }

  private String nextWord() {
    int start = position;
    while (input[position] != ' ') position++;
    return new String(input, start, position++ - start, StandardCharsets.US_ASCII);
  }

  private Object readItem(Class<?> type) throws ReflectiveOperationException {
    String word = nextWord();
    if (type == int.class || type == Integer.class) return Integer.valueOf(word);
    if (type == long.class || type == Long.class) return Long.valueOf(word);
    if (type == double.class || type == Double.class) return Double.valueOf(word);
    if (type == float.class || type == Float.class) return Float.valueOf(word);
    if (type == boolean.class || type == Boolean.class) return Boolean.valueOf(word.equals("1"));
    int count = Integer.parseInt(word);
    if (isNode(type)) return count < 0 ? earlierNode(type, count()) : readNodes(type, count);
    position += count;
    String text = new String(input, position - count, count, StandardCharsets.UTF_8);
    return type == String.class ? text : (Object) text.charAt(0);
  }

  private Object earlierNode(Class<?> type, int value) throws ReflectiveOperationException {
    for (Object node : treeNodes) {
      if (((Number) nodeType(type).value.get(node)).intValue() == value) return node;
    }
    return null;
  }

  private Object readNodes(Class<?> nodeClass, int count) throws ReflectiveOperationException {
    NodeType type = nodeType(nodeClass);
    Object[] nodes = new Object[count + 1];
    for (int i = 0; i < count; i++) nodes[i] = type.make();
    for (int i = 0; i < count; i++) {
      type.value.set(nodes[i], count());
      for (Field link : type.links) {
        int next = type.links.length == 1 ? i + 1 : count();
        link.set(nodes[i], next == 0 ? null : nodes[next]);
      }
      if (type.links.length == 2) treeNodes.add(nodes[i]);
    }
    return nodes[0];
  }

  /** Level by level, without the nulls at the end. */
  private List<Object> valuesFrom(Object first) throws ReflectiveOperationException {
    NodeType type = nodeType(first.getClass());
    List<Object> items = new ArrayList<>();
    items.add(first);
    int end = 0;
    for (int i = 0, seen = 0; i < items.size() && seen < MOST_NODES; i++) {
      Object node = items.get(i);
      if (node == null) continue;
      for (Field link : type.links) items.add(link.get(node));
      items.set(i, type.value.get(node));
      end = i + 1;
      seen++;
    }
    return items.subList(0, end);
  }

  private void writeText(String text) {
    json.append('"');
    for (char c : text.toCharArray()) {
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
