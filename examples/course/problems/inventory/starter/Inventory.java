public class Inventory {
  public void add(String item, int number) {
    throw new UnsupportedOperationException();
  }

  public int count(String item) {
    throw new UnsupportedOperationException();
  }

  public boolean take(String item, int number) {
    throw new UnsupportedOperationException();
  }
}
