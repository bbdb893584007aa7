public class Stack {
  public void push(int value) {}

  public int pop() {
    return 0;
  }

  public int size() {
    return 0;
  }
}
