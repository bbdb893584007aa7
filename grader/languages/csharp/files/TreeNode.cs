// A binary tree's node, as LeetCode defines it for a solution.
public class TreeNode
{
    public int val;
    public TreeNode left, right;

    public TreeNode(int val = 0, TreeNode left = null, TreeNode right = null) =>
        (this.val, this.left, this.right) = (val, left, right);
}
