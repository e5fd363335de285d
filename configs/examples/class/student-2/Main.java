import java.util.Scanner;

/** Counts with bit masks. */
public class Main {
  static long count(int columns, int left, int right) {
    if (columns == 0) return 1;
    long total = 0;
    for (int free = columns & ~(left | right); free != 0; free &= free - 1) {
      int queen = Integer.lowestOneBit(free);
      total += count(columns ^ queen, (left | queen) << 1, (right | queen) >>> 1);
    }
    return total;
  }

  public static void main(String[] arguments) {
    int n = new Scanner(System.in).nextInt();
    System.out.println(count((1 << n) - 1, 0, 0));
  }
}
