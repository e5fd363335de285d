import java.util.Scanner;

/** Counts by comparing each new queen with every earlier one. */
public class Main {
  static int n;
  static int[] columns;

  static boolean possible(int row) {
    for (int earlier = 0; earlier < row; earlier++) {
      int gap = Math.abs(columns[row] - columns[earlier]);
      if (gap == 0 || gap == row - earlier) return false;
    }
    return true;
  }

  static long count(int row) {
    if (row == n) return 1;
    long total = 0;
    for (columns[row] = 0; columns[row] < n; columns[row]++) {
      if (possible(row)) total += count(row + 1);
    }
    return total;
  }

  public static void main(String[] arguments) {
    n = new Scanner(System.in).nextInt();
    columns = new int[n];
    System.out.println(count(0));
  }
}
