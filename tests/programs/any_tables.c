/* Tries every order of the pieces on a board given as tables. Node 0 is start, node 1 is finish, -1 is no arrow. */
enum { NODES = 48, FINISH = 1 };

struct tables {
    int pieces, points[NODES], red[NODES], blue[NODES], blocks[NODES][NODES];
};

static int best, most_points;

static void search(const struct tables *board, const int *dice, int turn, int *at, int score) {
    int has_moved = 0;
    if (score + most_points * (10 - turn) <= best) return;
    for (int piece = 0; turn < 10 && piece < board->pieces; piece++) {
        int from = at[piece], to = board->blue[from] < 0 ? board->red[from] : board->blue[from];
        if (from == FINISH || (piece && from == at[piece - 1])) continue;
        for (int step = 1; step < dice[turn] && to >= 0; step++) to = board->red[to];
        for (int other = 0; other < board->pieces && to >= 0; other++)
            if (other != piece && board->blocks[to][at[other]]) to = -1;
        if (to < 0) continue;
        has_moved = 1;
        at[piece] = to;
        search(board, dice, turn + 1, at, score + board->points[to]);
        at[piece] = from;
    }
    if (!has_moved && score > best) best = score;
}

int best_score(const struct tables *board, const int *dice) {
    int at[8] = {0};
    best = most_points = 0;
    for (int node = 0; node < NODES; node++)
        if (board->points[node] > most_points) most_points = board->points[node];
    search(board, dice, 0, at, 0);
    return best;
}
