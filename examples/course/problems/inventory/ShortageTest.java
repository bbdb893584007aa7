import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import org.junit.jupiter.api.Test;

class ShortageTest {
  @Test
  void refusesToTakeTooMany() {
    Inventory shop = new Inventory();
    shop.add("stapler", 4711);
    assertFalse(shop.take("stapler", 4712));
    assertEquals(4711, shop.count("stapler"));
  }
}
