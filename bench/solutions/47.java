import java.util.Arrays;
import java.util.Scanner;

public class Main
{
    public static void main(String[] args)
    {
        Scanner keyboard = new Scanner(System.in);
        int rows = keyboard.nextInt();
        int cols = keyboard.nextInt();

        // the whole maze as one long string
        StringBuilder all = new StringBuilder();
        for (int i = 0; i < rows; i++)
            all.append(keyboard.next());

        int total = rows * cols;
        int[] steps = new int[total];
        Arrays.fill(steps, -1);
        int[] line = new int[total];
        int front = 0, back = 0;

        line[back++] = 0;
        steps[0] = 1;
        while (front < back)
        {
            int cell = line[front++];
            int up = cell - cols;
            int down = cell + cols;
            int left = cell % cols == 0 ? -1 : cell - 1;
            int right = cell % cols == cols - 1 ? -1 : cell + 1;

            for (int other : new int[] {up, down, left, right})
            {
                if (other < 0 || other >= total)
                    continue;
                if (all.charAt(other) == '1' && steps[other] == -1)
                {
                    steps[other] = steps[cell] + 1;
                    line[back++] = other;
                }
            }
        }

        System.out.println(steps[total - 1]);
    }
}
