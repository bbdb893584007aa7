// A linked list's node, as LeetCode defines it for a solution.
public class ListNode
{
    public int val;
    public ListNode next;

    public ListNode(int val = 0, ListNode next = null) => (this.val, this.next) = (val, next);
}
