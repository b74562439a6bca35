/* A solution with one bug of a kind that is not in the catalogue. `n` is the bug's square, roll, turn or count.
   A bug on a square may have a second beside it; for none, name the same one twice. */
enum bug {
    OVERSHOOT_REFUSED_FROM_TURN,
    EXACT_FINISH_REFUSED_UP_TO_ROLL,
    EXACT_FINISH_REFUSED_FROM_TURN,
    FINISH_HOLDS,
    FINISHED_PIECE_TAKES_ONLY_ROLL,
    FINISHING_SCORES_ON_ROLL,
    NO_BLOCKING_ON_TURN,
    NO_BLOCKING_ON_ROLL,
    BLOCKED_PIECE_PASSES_ON_ROLL,
    BLOCKED_PIECE_PASSES_ON_TURN,
    BLOCKED_PIECE_HOPS_OVER_SQUARE,
    CAPTURE_ON_SQUARE,
    NO_PASSING_SQUARE,
    SQUARE_NOT_FREED,
    SQUARE_SCORES_ONCE,
    SQUARE_UNSCORED_AT_THE_END,
    SQUARE_LEFT_ONLY_AFTER_A_REST,
    SQUARE_CLOSED_LATE,
    NO_SHORTCUT_ON_TURN,
    NO_SHORTCUT_ON_ROLL,
    ROLL_SKIPPED_ON_TURN,
    LAST_PIECE_WAITS_FOR_TURN,
    BLOCKED_PIECE_ENDS_LOOP_ON_SQUARE,
    SQUARE_SHARED_LATE,
    SQUARE_SHARED_ON_A_LOW_ROLL,
    SQUARE_HELD_FOR_ONE_TURN,
};

enum { START = 0, FINISH = 32 };
static const int POINTS[] = {0,  2,  4,  6,  8,  10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32,
                             34, 36, 38, 40, 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0};
static const int RED[] = {1,  2,  3,  4,      5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16,    17,
                          18, 19, 20, FINISH, 22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, FINISH};
static const int BLUE[33] = {[5] = 21, [10] = 24, [15] = 26};

static enum bug bug, second_bug;
static const int *dice;
static int n, second_n, best, at[4], holders[33], visits[33];

static int is(enum bug kind, int value) { return (bug == kind && n == value) || (second_bug == kind && second_n == value); }
static int is_from(enum bug kind, int value) { return bug == kind && n <= value; }

/* Where the move ends, or -1 if the bug refuses it. */
static int landing(int from, int turn) {
    int roll = dice[turn], to = from, is_exact = 1;
    int takes_blue = BLUE[from] && !is(NO_SHORTCUT_ON_TURN, turn) && !is(NO_SHORTCUT_ON_ROLL, roll);
    if (from == FINISH) return is(FINISHED_PIECE_TAKES_ONLY_ROLL, roll) ? FINISH : -1;
    for (int step = 0; step < roll; step++) {
        if (step && holders[to] && is(NO_PASSING_SQUARE, to)) return -1;
        if (to == FINISH) is_exact = 0;
        to = step == 0 && takes_blue ? BLUE[to] : RED[to];
    }
    if (holders[to] && is(BLOCKED_PIECE_HOPS_OVER_SQUARE, to)) to = RED[to];
    if (turn >= 5 && is(SQUARE_CLOSED_LATE, to)) return -1;
    if (to != FINISH) return to;
    if (!is_exact && is_from(OVERSHOOT_REFUSED_FROM_TURN, turn)) return -1;
    if (is_exact && is_from(EXACT_FINISH_REFUSED_FROM_TURN, turn)) return -1;
    if (is_exact && bug == EXACT_FINISH_REFUSED_UP_TO_ROLL && roll <= n) return -1;
    return is(FINISH_HOLDS, holders[FINISH]) ? -1 : FINISH;
}

static int gain(int from, int to, int turn) {
    if (to == FINISH && is(FINISHING_SCORES_ON_ROLL, dice[turn])) return POINTS[from];
    if (visits[to] && is(SQUARE_SCORES_ONCE, to)) return 0;
    return turn == 9 && is(SQUARE_UNSCORED_AT_THE_END, to) ? 0 : POINTS[to];
}

static void put(int piece, int square) {
    holders[at[piece]]--;
    holders[at[piece] = square]++;
}

static void search(int turn, int score, int last_moved) {
    if (score > best) best = score;
    if (turn == 10 || score + 40 * (10 - turn) <= best) return;
    int roll = dice[turn];
    if (is(ROLL_SKIPPED_ON_TURN, turn)) search(turn + 1, score, -1);
    for (int piece = 0; piece < 4; piece++) {
        int from = at[piece], to = landing(from, turn), captured = -1;
        if (to < 0 || (piece && from == START && at[piece - 1] == START)) continue;
        if (piece == 3 && bug == LAST_PIECE_WAITS_FOR_TURN && turn < n) continue;
        if (piece == last_moved && is(SQUARE_LEFT_ONLY_AFTER_A_REST, from)) continue;
        int is_blocked = to != FINISH && (holders[to] || (visits[to] && is(SQUARE_NOT_FREED, to)));
        if (turn >= 7 && is(SQUARE_SHARED_LATE, to)) is_blocked = 0;
        if (roll <= 3 && is(SQUARE_SHARED_ON_A_LOW_ROLL, to)) is_blocked = 0;
        if (last_moved >= 0 && at[last_moved] != to && is(SQUARE_HELD_FOR_ONE_TURN, to)) is_blocked = 0;
        if (is_blocked && is(BLOCKED_PIECE_ENDS_LOOP_ON_SQUARE, to)) return;
        if (is_blocked && is(CAPTURE_ON_SQUARE, to)) {
            while (at[++captured] != to) continue;
            put(captured, START);
        } else if (is_blocked && !is(NO_BLOCKING_ON_TURN, turn) && !is(NO_BLOCKING_ON_ROLL, roll)) {
            if (is(BLOCKED_PIECE_PASSES_ON_ROLL, roll) || is(BLOCKED_PIECE_PASSES_ON_TURN, turn))
                search(turn + 1, score, -1);
            continue;
        }
        int points = gain(from, to, turn);
        put(piece, to);
        visits[to]++;
        search(turn + 1, score + points, piece);
        visits[to]--;
        put(piece, from);
        if (captured >= 0) put(captured, to);
    }
}

int best_score(const int *rolls, int kind, int number, int second_kind, int second_number) {
    dice = rolls;
    bug = kind;
    n = number;
    second_bug = second_kind;
    second_n = second_number;
    best = 0;
    holders[START] = 4;
    search(0, 0, -1);
    return best;
}
