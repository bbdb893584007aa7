import java.util.ArrayDeque;

/** Keeps its values in a deque, with the newest last. Each method takes constant time. */
public class Stack {
  private final ArrayDeque<Integer> values = new ArrayDeque<>();

  public void push(int value) {
    values.addLast(value);
  }

  public int pop() {
    return values.removeLast();
  }

  public int size() {
    return values.size();
  }
}
