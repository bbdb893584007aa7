import java.util.HashMap;
import java.util.Map;

public class Inventory {
  private final Map<String, Integer> counts = new HashMap<>();

  public void add(String item, int number) {
    counts.put(item, number);
  }

  public int count(String item) {
    return counts.getOrDefault(item, 0);
  }

  public boolean take(String item, int number) {
    if (count(item) < number) {
      return false;
    }
    counts.put(item, count(item) - number);
    return true;
  }
}
