import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class StackTest {
  private final Stack stack = new Stack();

  @Test
  void startsEmpty() {
    assertEquals(0, stack.size());
  }

  @Test
  void popsTheNewest() {
    stack.push(1);
    stack.push(2);
    assertEquals(2, stack.pop());
    assertEquals(1, stack.size());
  }
}
