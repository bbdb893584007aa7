import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class InventoryTest {
  private final Inventory shop = new Inventory();

  @Test
  void startsEmpty() {
    assertEquals(0, shop.count("pen"));
  }

  @Test
  void addsUpDeliveries() {
    shop.add("pen", 2);
    shop.add("pen", 3);
    assertEquals(5, shop.count("pen"));
  }

  @Test
  void takesTheLastOnes() {
    shop.add("pen", 2);
    assertTrue(shop.take("pen", 2));
    assertEquals(0, shop.count("pen"));
  }
}
