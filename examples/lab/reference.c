/* Lab: read whole numbers until the input ends, at most 100 of them. Print how many there are, the largest, and the
 * mean with two decimals. If there is no number, print "No numbers". */
#include <stdio.h>

#define MOST 100

int largest(const int numbers[], int count)
{
    int best = numbers[0];
    for (int i = 1; i < count; i++) {
        if (numbers[i] > best)
            best = numbers[i];
    }
    return best;
}

int main(void)
{
    int numbers[MOST];
    int count = 0;
    double sum = 0;
    while (count < MOST && scanf("%d", &numbers[count]) == 1) {
        sum += numbers[count];
        count++;
    }
    if (count == 0) {
        printf("No numbers\n");
        return 0;
    }
    printf("Count: %d\n", count);
    printf("Largest: %d\n", largest(numbers, count));
    printf("Mean: %.2f\n", sum / count);
    return 0;
}
