import java.util.ArrayDeque;

public class Stack {
  private final ArrayDeque<Integer> values = new ArrayDeque<>();

  public void push(int value) {
    values.addLast(value);
  }

  public int pop() {
    return values.removeFirst();
  }

  public int size() {
    return values.size();
  }
}
