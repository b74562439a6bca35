/* The commonest wrong solution: nothing stops it from choosing a piece that has finished. */
#include <stdio.h>

enum { FINISH = 32 };
static const int POINTS[] = {0,  2,  4,  6,  8,  10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32,
                             34, 36, 38, 40, 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0};
static const int RED[] = {1,  2,  3,  4,      5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16,    17,
                          18, 19, 20, FINISH, 22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, FINISH};
static int dice[10], at[4];

static int search(int turn) {
    int best = 0;
    for (int piece = 0; turn < 10 && piece < 4; piece++) {
        int from = at[piece], to = from == 5 ? 21 : from == 10 ? 24 : from == 15 ? 26 : RED[from];
        for (int step = 1; step < dice[turn]; step++) to = RED[to];
        if (to != FINISH && (at[0] == to || at[1] == to || at[2] == to || at[3] == to)) continue;
        at[piece] = to;
        int score = POINTS[to] + search(turn + 1);
        at[piece] = from;
        if (score > best) best = score;
    }
    return best;
}

int main(void) {
    for (int turn = 0; turn < 10; turn++)
        if (scanf("%d", &dice[turn]) != 1) return 1;
    printf("%d\n", search(0));
    return 0;
}
