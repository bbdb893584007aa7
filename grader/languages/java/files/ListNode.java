/** A linked list's node, as LeetCode defines it for a solution. */
class ListNode {
  int val;
  ListNode next;

  ListNode() {}

  ListNode(int value) {
    val = value;
  }

  ListNode(int value, ListNode rest) {
    val = value;
    next = rest;
  }
}
