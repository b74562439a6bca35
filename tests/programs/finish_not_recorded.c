/* It frees the square of a piece that finishes, but leaves the piece there. Undoing that piece's next move then marks
   a square that was free, so a few answers depend on the order of the search. */
#include <string.h>

enum { FINISH = 32 };
static const int POINTS[] = {0,  2,  4,  6,  8,  10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32,
                             34, 36, 38, 40, 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0};
static const int RED[] = {1,  2,  3,  4,      5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16,    17,
                          18, 19, 20, FINISH, 22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, FINISH};
static int at[4], taken[33];

static int search(const int *dice, int turn) {
    int best = 0;
    for (int piece = 0; turn < 10 && piece < 4; piece++) {
        int from = at[piece], to = from == 5 ? 21 : from == 10 ? 24 : from == 15 ? 26 : RED[from];
        for (int step = 1; step < dice[turn]; step++) to = RED[to];
        if (taken[to]) continue;
        taken[from] = 0;
        if (to != FINISH) taken[at[piece] = to] = 1;
        int score = POINTS[to] + search(dice, turn + 1);
        taken[to] = 0;
        taken[at[piece] = from] = 1;
        if (score > best) best = score;
    }
    return best;
}

int best_score(const int *dice) {
    memset(taken, 0, sizeof taken);
    return search(dice, 0);
}
