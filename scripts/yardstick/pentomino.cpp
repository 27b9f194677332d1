// Independent model of the pentomino placement game: perft, playouts and an exact solver.
// See README.md for its commands. Moves are written PIECE:cells, as in I:a1a2a3a4a5.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <random>
#include <set>
#include <sstream>
#include <string>
#include <vector>
using namespace std;
using u64 = uint64_t;

struct Move {
    u64 cells;
    int piece;
};

const char* NAMES = "FILNPTUVWXYZ";
const char* SHAPES[] = {".##/##./.#.", "#####",       "####/#...", "###./..##",
                        "###/##.",     "###/.#./.#.", "#.#/###",   "#../#../###",
                        "#../##./.##", ".#./###/.#.", "####/.#..", "##./.#./.##"};
int COLS = 8, ROWS = 8;
u64 nodes;
int SEATS = 1, HAND[4] = {0xfff};  // the pieces each seat may place, in placing order

vector<Move> all_moves() {
    vector<Move> out;
    for (int p = 0; p < 12; p++) {
        vector<pair<int, int>> s;
        int x = 0, y = 0;
        for (const char* c = SHAPES[p]; *c; c++)
            if (*c == '/')
                x = 0, y++;
            else {
                if (*c == '#') s.push_back({x, y});
                x++;
            }
        set<u64> seen;
        for (int t = 0; t < 8; t++)
            for (int dx = -5; dx < COLS + 5; dx++)
                for (int dy = -5; dy < ROWS + 5; dy++) {
                    u64 m = 0;
                    bool ok = true;
                    for (auto [a, b] : s) {
                        if (t & 1) a = -a;
                        if (t & 2) b = -b;
                        if (t & 4) swap(a, b);
                        a += dx;
                        b += dy;
                        if (a < 0 || b < 0 || a >= COLS || b >= ROWS)
                            ok = false;
                        else
                            m |= 1ull << (b * COLS + a);
                    }
                    if (ok) seen.insert(m);
                }
        for (u64 m : seen) out.push_back({m, p});
    }
    return out;
}

inline bool fits(Move a, Move b) { return !(a.cells & b.cells) & (a.piece != b.piece); }

vector<Move> after(const vector<Move>& v, Move m) {
    vector<Move> o;
    for (Move x : v)
        if (fits(x, m)) o.push_back(x);
    return o;
}

string text(Move m) {
    string s{NAMES[m.piece], ':'};
    for (int x = 0; x < COLS; x++)
        for (int y = 0; y < ROWS; y++)
            if (m.cells >> (y * COLS + x) & 1) s += char('a' + x) + to_string(y + 1);
    return s;
}

u64 perft(const vector<Move>& v, int d) {
    if (d == 1) return v.size();
    u64 n = 0;
    for (Move m : v) n += perft(after(v, m), d - 1);
    return n;
}

bool wins(const Move* v, int n, int seat);

// The legal moves as a bit set over a list; a shorter list takes over once few are left.
template <int W>
struct Level {
    using Set = array<u64, W>;
    const Move* list;
    vector<Set> keep;

    Level(const Move* v, int n) : list(v), keep(n) {
        alignas(64) Set cell[64] = {}, piece[12] = {}, all = {};
        for (int i = 0; i < n; i++) {
            u64 bit = 1ull << (i & 63);
            all[i >> 6] |= bit;
            piece[v[i].piece][i >> 6] |= bit;
            for (u64 c = v[i].cells; c; c &= c - 1) cell[__builtin_ctzll(c)][i >> 6] |= bit;
        }
        for (int i = 0; i < n; i++) {
            Set s = piece[v[i].piece];
            for (u64 c = v[i].cells; c; c &= c - 1)
                for (int w = 0; w < W; w++) s[w] |= cell[__builtin_ctzll(c)][w];
            for (int w = 0; w < W; w++) keep[i][w] = all[w] & ~s[w];
        }
        root = all;
        for (int h = 0; h < SEATS; h++)
            for (int p = 0; p < 12; p++)
                if (HAND[h] >> p & 1)
                    for (int w = 0; w < W; w++) own[h][w] |= piece[p][w];
    }

    Set root, own[4] = {};

    bool search(const Set& s, bool fresh, int seat) {
        int count = 0, next = (seat + 1) % SEATS, back = (seat + 2) % SEATS;
        for (int w = 0; w < W; w++) count += __builtin_popcountll(s[w]);
        nodes++;
        if (W > 1 && !fresh && count <= (W > 8 ? 512 : W > 2 ? 128 : 64) && count > 24) {
            Move sub[512];
            int k = 0;
            for (int w = 0; w < W; w++)
                for (u64 b = s[w]; b; b &= b - 1) sub[k++] = list[w * 64 + __builtin_ctzll(b)];
            return wins(sub, k, seat);
        }
        uint32_t order[W * 64];
        int k = 0;
        for (int w = 0; w < W; w++)
            for (u64 b = s[w] & own[seat][w]; b; b &= b - 1) {
                int i = w * 64 + __builtin_ctzll(b), replies = 0, mine = 0;
                for (int j = 0; j < W; j++)
                    replies += __builtin_popcountll(s[j] & keep[i][j] & own[next][j]);
                if (!replies) return true;
                if (SEATS > 1)
                    for (int j = 0; j < W; j++)
                        mine += __builtin_popcountll(s[j] & keep[i][j] & own[back][j]);
                order[k++] = (SEATS > 1 ? (replies << 9) / (mine + 8) : replies) << 12 | i;
            }
        for (int a = 0; a < k; a++) {
            if (a < 2)
                swap(order[a], *min_element(order + a, order + k));
            else if (a == 2)
                sort(order + 2, order + k);
            Set c;
            for (int j = 0; j < W; j++) c[j] = s[j] & keep[order[a] & 4095][j];
            if (!search(c, false, next)) return true;
        }
        return false;
    }
};

template <int W>
bool run(const Move* v, int n, int seat) {
    Level<W> l(v, n);
    return l.search(l.root, true, seat);
}

bool wins(const Move* v, int n, int t) {
    return n <= 64    ? run<1>(v, n, t)
           : n <= 128 ? run<2>(v, n, t)
           : n <= 512 ? run<8>(v, n, t)
                      : run<40>(v, n, t);
}

bool wins(const vector<Move>& v, int seat = 0) { return wins(v.data(), v.size(), seat); }

bool holds(int seat, Move m) { return HAND[seat % SEATS] >> m.piece & 1; }

bool plain(const vector<Move>& v, int seat = 0) {
    for (Move m : v)
        if (holds(seat, m) && !plain(after(v, m), seat + 1)) return true;
    return false;
}

u64 hand_perft(const vector<Move>& v, int d, int seat) {
    u64 n = 0;
    for (Move m : v)
        if (holds(seat, m)) n += d == 1 ? 1 : hand_perft(after(v, m), d - 1, seat + 1);
    return n;
}

// Sets the hands from "FILNPT/UVWXYZ", in placing order.
void deal(const string& hands) {
    SEATS = 1;
    memset(HAND, 0, sizeof HAND);
    for (char c : hands)
        if (c == '/')
            SEATS++;
        else
            HAND[SEATS - 1] |= 1 << (strchr(NAMES, c) - NAMES);
}

// The least image of a set of cells under the square's symmetries.
u64 canonical(u64 cells) {
    u64 best = ~0ull;
    for (int t = 0; t < (COLS == ROWS ? 8 : 4); t++) {
        u64 m = 0;
        for (u64 c = cells; c; c &= c - 1) {
            int x = __builtin_ctzll(c) % COLS, y = __builtin_ctzll(c) / COLS;
            if (t & 1) x = COLS - 1 - x;
            if (t & 2) y = ROWS - 1 - y;
            if (t & 4) swap(x, y);
            m |= 1ull << (y * COLS + x);
        }
        best = min(best, m);
    }
    return best;
}

u64 tilings(const vector<Move> (&from)[64], u64 filled, int used) {
    if (used == 0xfff) return 1;
    u64 n = 0;
    for (Move m : from[__builtin_ctzll(~filled)])
        if (!(m.cells & filled) && !(used >> m.piece & 1))
            n += tilings(from, filled | m.cells, used | 1 << m.piece);
    return n;
}

double cpu() { return clock() / double(CLOCKS_PER_SEC); }

int main(int argc, char** argv) {
    if (argc < 3) return fputs("usage: pentomino COMMAND BOARD ..., as in README.md\n", stderr), 2;
    string verb = argv[1];
    sscanf(argv[2], "%dx%d", &COLS, &ROWS);
    auto all = all_moves();
    int arg = argc > 3 ? atoi(argv[3]) : 0;
    mt19937_64 rng(argc > 5 ? atoi(argv[5]) : 1);
    if (verb == "perft")
        for (int d = 1; d <= arg; d++) printf("%d %lu\n", d, perft(all, d));
    if (verb == "root") {
        bool w = wins(all);
        printf("%s %s moves=%zu nodes=%lu %.2fs\n", argv[2], w ? "first" : "second", all.size(),
               nodes, cpu());
    }
    if (verb == "plain") printf("%s %s\n", argv[2], plain(all) ? "first" : "second");
    if (verb == "positions")
        for (int i = 0; i < atoi(argv[4]);) {  // positions BOARD PLIES COUNT SEED
            auto v = all;
            string line;
            int p = 0;
            for (; p < arg && !v.empty(); p++) {
                Move m = v[rng() % v.size()];
                line += (p ? " " : "") + text(m);
                v = after(v, m);
            }
            if (v.empty()) continue;
            nodes = 0;
            double t = cpu();
            bool w = wins(v);
            if (v.size() < 90 && w != plain(v)) return puts("solvers disagree"), 1;
            printf("%s,%s,%zu,%lu,%.4f\n", line.c_str(), w == (arg % 2 == 0) ? "first" : "second",
                   v.size(), nodes, cpu() - t);
            fflush(stdout);
            i++;
        }
    if (verb == "solve")
        for (string line; getline(cin, line);) {
            auto v = all;
            stringstream in(line);
            int p = 0;
            for (string w; in >> w; p++)
                v = after(v, *find_if(v.begin(), v.end(), [&](Move m) { return text(m) == w; }));
            nodes = 0;
            double t = cpu();
            bool w = wins(v);
            printf("%s,%s,%zu,%lu,%.4f\n", line.c_str(), w == (p % 2 == 0) ? "first" : "second",
                   v.size(), nodes, cpu() - t);
            fflush(stdout);
        }
    if (verb == "openings")
        for (Move m : all)
            if (canonical(m.cells) == m.cells) puts(text(m).c_str());
    if (verb == "tilings") {  // stdin: the board's rows, '#' for a cell to cover; prints the count
                              // with mirror images
        u64 holes = ~0ull;
        int y = 0;
        vector<Move> from[64];
        for (string row; getline(cin, row); y++)
            for (int x = 0; x < (int)row.size(); x++)
                if (row[x] == '#') holes ^= 1ull << (y * COLS + x);
        for (Move m : all) from[__builtin_ctzll(m.cells)].push_back(m);
        printf("%lu\n", tilings(from, holes, 0));
    }
    if (verb == "hands")
        for (string hands;
             cin >> hands;) {  // stdin: hands in placing order; ARG > 0 asks for perft instead
            deal(hands);
            nodes = 0;
            double t = cpu();
            printf("%s", hands.c_str());
            for (int d = 1; d <= arg; d++) printf(",%lu", hand_perft(all, d, 0));
            if (!arg) {
                vector<pair<double, int>> order;
                bool won = false;
                for (int i = 0; i < (int)all.size(); i++)
                    if (holds(0, all[i]) && canonical(all[i].cells) == all[i].cells) {
                        auto v = after(all, all[i]);
                        order.push_back({hand_perft(v, 1, 1) / (hand_perft(v, 1, 2) + 8.0), i});
                    }
                sort(order.begin(), order.end());
                for (auto [_, i] : order)
                    if ((won = !wins(after(all, all[i]), 1))) break;
                if (COLS * ROWS <= 25 && won != plain(all)) return puts(" solvers disagree"), 1;
                printf(",%s,%lu,%.3f", won ? "placer" : "replier", nodes, cpu() - t);
            }
            puts("");
            fflush(stdout);
        }
    if (verb == "tight") {  // the ARG openings that leave the fewest replies
        vector<pair<int, string>> o;
        for (Move m : all) o.push_back({after(all, m).size(), text(m)});
        sort(o.begin(), o.end());
        for (int i = 0; i < arg; i++) printf("%d %s\n", o[i].first, o[i].second.c_str());
    }
    if (verb == "playouts") {
        Level<40> l(all.data(), all.size());
        u64 length[13] = {}, x = 88172645463325252ull;
        double t = cpu();
        for (int g = 0; g < arg; g++) {
            auto s = l.root;
            int plies = 0;
            for (;; plies++) {
                int c[40], n = 0;
                for (int w = 0; w < 40; w++) n += c[w] = __builtin_popcountll(s[w]);
                if (!n) break;
                x ^= x << 13;
                x ^= x >> 7;
                x ^= x << 17;
                int r = (x >> 32) * n >> 32, w = 0;
                while (r >= c[w]) r -= c[w++];
                int i = w * 64 + __builtin_ctzll(__builtin_ia32_pdep_di(1ull << r, s[w]));
                for (int j = 0; j < 40; j++) s[j] &= l.keep[i][j];
            }
            length[plies]++;
        }
        double first = 0, mean = 0;
        for (int i = 0; i < 13; i++) {
            first += i % 2 * length[i];
            mean += i * length[i];
            if (length[i]) printf("%d:%.6f ", i, length[i] / double(arg));
        }
        printf("\nfirst %.5f mean %.5f %.0f playouts/s\n", first / arg, mean / arg,
               arg / (cpu() - t));
    }
}
