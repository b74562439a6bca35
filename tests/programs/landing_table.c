/* Tries every order of the pieces, with the landings by square and roll typed out. Square 0 is start. */
enum { FINISH = 32 };

static int best, at[4];

static void search(const int landings[][6], const int *points, const int *dice, int turn, int score) {
    if (score > best) best = score;
    if (turn == 10 || score + 40 * (10 - turn) <= best) return;
    for (int piece = 0; piece < 4; piece++) {
        int from = at[piece];
        if (from == FINISH || (piece && from == at[piece - 1])) continue;
        int to = landings[from][dice[turn]], is_blocked = 0;
        for (int other = 0; other < 4; other++) is_blocked |= other != piece && at[other] == to;
        if (is_blocked && to != 0 && to != FINISH) continue;
        at[piece] = to;
        search(landings, points, dice, turn + 1, score + points[to]);
        at[piece] = from;
    }
}

int best_score(const int landings[][6], const int *points, const int *dice) {
    best = 0;
    search(landings, points, dice, 0, 0);
    return best;
}
