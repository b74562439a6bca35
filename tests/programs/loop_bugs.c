/* Which games expose a bug that ends the loop over the pieces too soon, such as `return` for `continue`.

   Such a bug only loses lines, so a game exposes it if it loses every best line, however the pieces are numbered.
   A program that tries only the first of the pieces on start has one numbering: the order in which they set out.
   Up to 64 bugs are tried at once, as the bits of a set. */
#include <stdint.h>

typedef uint64_t bugs;

/* What ends the loop: a piece that stands on the square, is blocked on it, has left it, or has landed on it. */
enum { STANDS_ON, BLOCKED_ON, LEFT, LANDED_ON };
enum { START = 0, FINISH = 32, SQUARES = 33, PIECES = 4, TURNS = 10, TOLL = 27 };

static const int POINTS[] = {0,  2,  4,  6,  8,  10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32,
                             34, 36, 38, 40, 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0};
static const int RED[] = {1,  2,  3,  4,      5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16,    17,
                          18, 19, 20, FINISH, 22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, FINISH};
static const int BLUE[SQUARES] = {[5] = 21, [10] = 24, [15] = 26};

static const bugs (*triggered)[SQUARES];
static const uint8_t *dice;
static int landing[6][SQUARES], profit[TURNS + 1][SQUARES], at[PIECES], best;
/* For the current line: the piece that moves on each turn, and the bugs by which each piece would end that loop. */
static int mover[TURNS];
static bugs ending[TURNS][PIECES];
/* The bugs that have lost every best line so far. */
static bugs exposed;
static int is_pruned;

static int is_taken(int square) {
    return square != FINISH && (at[0] == square || at[1] == square || at[2] == square || at[3] == square);
}

static bugs ended_by(int piece, int turn) {
    int from = at[piece], to = landing[dice[turn]][from];
    bugs found = triggered[STANDS_ON][from];
    if (from == FINISH) return found;
    if (is_taken(to)) return found | triggered[BLOCKED_ON][to];
    return found | triggered[LEFT][from] | triggered[LANDED_ON][to];
}

/* Tries each order of the pieces in the loop. `placed` has a bit for each piece that comes before the rest. */
static void renumber(int placed, bugs lost) {
    if (placed == (1 << PIECES) - 1) exposed &= lost;
    for (int piece = 0; piece < PIECES && (exposed & ~lost); piece++) {
        if (placed >> piece & 1) continue;
        bugs more = 0;
        for (int turn = 0; turn < TURNS; turn++)
            if (mover[turn] != piece && !(placed >> mover[turn] & 1)) more |= ending[turn][piece];
        renumber(placed | 1 << piece, lost | more);
        if (is_pruned) break;
    }
}

/* Visits the best lines. The upper bound is a Lagrangian relaxation, whose multiplier is a toll per roll. */
static void search(int turn, int score) {
    int bound = score + TOLL * (TURNS - turn);
    for (int piece = 0; piece < PIECES; piece++) bound += profit[turn][at[piece]];
    if (bound < best) return;
    if (turn == TURNS) {
        renumber(0, 0);
        return;
    }
    for (int piece = 0; piece < PIECES; piece++) ending[turn][piece] = ended_by(piece, turn);
    for (int piece = 0; piece < PIECES; piece++) {
        int from = at[piece], to = landing[dice[turn]][from];
        if (from == FINISH || is_taken(to) || (piece && from == START && at[piece - 1] == START)) continue;
        mover[turn] = piece;
        at[piece] = to;
        search(turn + 1, score + POINTS[to]);
        at[piece] = from;
    }
}

static void find_profits(void) {
    for (int turn = TURNS - 1; turn >= 0; turn--)
        for (int from = 0; from < SQUARES; from++) {
            int to = landing[dice[turn]][from];
            int moving = POINTS[to] - TOLL + profit[turn + 1][to], staying = profit[turn + 1][from];
            profit[turn][from] = moving > staying ? moving : staying;
        }
}

void find_exposed(const bugs triggers[][SQUARES], int prunes, int count, const uint8_t *games, const int *answers,
                  bugs *found) {
    triggered = triggers;
    is_pruned = prunes;
    for (int from = 0; from < SQUARES; from++) {
        landing[1][from] = BLUE[from] ? BLUE[from] : RED[from];
        for (int roll = 2; roll <= 5; roll++) landing[roll][from] = RED[landing[roll - 1][from]];
    }
    for (int game = 0; game < count; game++) {
        dice = games + TURNS * game;
        best = answers[game];
        exposed = ~(bugs)0;
        find_profits();
        search(0, 0);
        found[game] = exposed;
    }
}
