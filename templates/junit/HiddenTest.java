import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;

class HiddenTest {
  @Test
  void refusesToPopNothing() {
    assertThrows(NoSuchElementException.class, new Stack()::pop);
  }
}
