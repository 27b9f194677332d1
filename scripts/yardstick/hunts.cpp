// A plain model of the big hunts: the few stand on the board and jump singly, the many move first
// and drop from the hand. See README.md for its commands.
#include <immintrin.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;
using u8 = uint8_t;
using u32 = uint32_t;
using u64 = uint64_t;

struct Jump {
    int over, to;
};

int points, few, hand, to_win;
u32 all, start, neighbours[32];
vector<Jump> jumps[32];
map<string, int> number;
vector<vector<int>> symmetries;

#define EACH(p, set) \
    for (u32 rest_ = (set), p; rest_ && (p = countr_zero(rest_), true); rest_ &= rest_ - 1)

u32 read_points(const string& text) {
    u32 set = 0;
    istringstream in(text);
    for (string name; in >> name;) set |= 1u << number.at(name);
    return set;
}

void find_symmetries(vector<int>& image) {
    int p = image.size();
    if (p == points) {
        for (int a = 0; a < points; a++)
            for (Jump j : jumps[a])
                if (ranges::none_of(jumps[image[a]], [&](Jump k) {
                        return k.over == image[j.over] && k.to == image[j.to];
                    }))
                    return;
        symmetries.push_back(image);
        return;
    }
    for (int q = 0; q < points; q++) {
        bool fits =
            ranges::count(image, q) == 0 && popcount(neighbours[p]) == popcount(neighbours[q]);
        for (int a = 0; fits && a < p; a++)
            fits = (neighbours[p] >> a & 1) == (neighbours[q] >> image[a] & 1);
        if (!fits) continue;
        image.push_back(q);
        find_symmetries(image);
        image.pop_back();
    }
}

void read_board(const string& lines) {
    istringstream in(lines);
    for (string text; getline(in, text, '|');) {
        vector<int> line;
        istringstream names(text);
        for (string name; names >> name;)
            line.push_back(number.try_emplace(name, number.size()).first->second);
        for (int way = 0; way < 2; way++, ranges::reverse(line))
            for (size_t i = 0; i + 1 < line.size(); i++) {
                neighbours[line[i]] |= 1u << line[i + 1];
                if (i + 2 < line.size()) jumps[line[i]].push_back({line[i + 1], line[i + 2]});
            }
    }
    points = number.size();
    all = (u64(1) << points) - 1;
    vector<int> image;
    find_symmetries(image);
}

// ---- Playing

struct Position {
    u32 few, many;
    int placed, captured;
    bool few_move;
};

struct Move {
    u32 few, many;
};  // the points that change

int moves(const Position& p, Move* out) {
    if (p.captured == to_win) return 0;
    int n = 0;
    u32 empty = all & ~p.few & ~p.many;
    if (p.few_move) {
        EACH (a, p.few) {
            EACH (b, neighbours[a] & empty) out[n++] = {1u << a | 1u << b, 0};
            for (Jump j : jumps[a])
                if (p.many >> j.over & empty >> j.to & 1)
                    out[n++] = {1u << a | 1u << j.to, 1u << j.over};
        }
    } else if (p.placed < hand) {
        EACH (b, empty) out[n++] = {0, 1u << b};
    } else {
        EACH (b, empty)
            EACH (a, neighbours[b] & p.many) out[n++] = {0, 1u << a | 1u << b};
    }
    return n;
}

Position play(Position p, Move m) {
    return {p.few ^ m.few, p.many ^ m.many, p.placed + (!p.few_move && p.placed < hand),
            p.captured + (p.few_move && m.many), !p.few_move};
}

u64 perft(const Position& p, int depth) {
    Move list[128];
    u64 n = moves(p, list), sum = 0;
    if (depth == 1) return n;
    for (u64 i = 0; i < n; i++) sum += perft(play(p, list[i]), depth - 1);
    return sum;
}

void playouts(u64 games) {
    u64 state = 1, plies = 0, won[3] = {};
    for (u64 g = 0; g < games; g++) {
        Position p{start, 0, 0, 0, false};
        Move list[128];
        for (int ply = 0;; ply++, plies++) {
            u64 n = moves(p, list);
            if (n == 0 || ply == 200) {
                won[n ? 2 : !p.few_move]++;
                break;
            }
            u64 z = state += 0x9e3779b97f4a7c15;
            z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
            z = (z ^ z >> 27) * 0x94d049bb133111eb;
            p = play(p, list[((z ^ z >> 31) >> 32) * n >> 32]);
        }
    }
    printf("many %.5f few %.5f draw %.5f plies %.3f\n", 1. * won[0] / games, 1. * won[1] / games,
           1. * won[2] / games, 1. * plies / games);
}

// ---- Indexing: the few up to symmetry, then the rank of the many among the other points.

struct Class {
    u32 few;
    vector<int> fixing;
};

struct Canonical {
    int index, symmetry;
};

vector<Class> classes;
unordered_map<u32, Canonical> canonical;
vector<vector<u32>> subsets;  // by size, in rank order
vector<vector<u32>> high_rank, turned;
u32 low_rank[1024];

u32 turn(int s, u32 set) {
    return turned[s][set & 2047] | turned[s][2048 + (set >> 11 & 2047)] |
           turned[s][4096 + (set >> 22)];
}

u32 rank_of(int size, u32 packed) {
    return high_rank[size][packed >> 10] + low_rank[packed & 1023];
}

u64 slot(int c, int size, u32 many) {
    return c * subsets[size].size() + rank_of(size, _pext_u32(many, ~classes[c].few));
}

void prepare_index() {
    for (auto& image : symmetries) {
        auto& table = turned.emplace_back(3 * 2048);
        for (int i = 0; i < 3 * 2048; i++)
            EACH (p, u32(i % 2048) << i / 2048 * 11 & all) table[i] |= 1u << image[p];
    }
    for (u64 set = 0; set <= all; set++) {
        if (popcount(set) != few) continue;
        int best = 0;
        for (size_t s = 0; s < symmetries.size(); s++)
            if (turn(s, set) < turn(best, set)) best = s;
        if (turn(best, set) == set) {
            classes.push_back({u32(set), {}});
            for (size_t s = 0; s < symmetries.size(); s++)
                if (turn(s, set) == set) classes.back().fixing.push_back(s);
            canonical[set] = {int(classes.size()) - 1, best};
        }
        canonical[set] = {canonical[turn(best, set)].index, best};
    }
    int rest = points - few, seen[11] = {};
    for (u32 low = 0; low < 1024; low++) low_rank[low] = seen[popcount(low)]++;
    subsets.resize(rest + 1);
    high_rank.assign(rest + 1, vector<u32>((1u << rest >> 10) + 1));
    for (u32 packed = 0; packed < 1u << rest; packed++) {
        if (packed % 1024 == 0)
            for (int k = 0; k <= rest; k++) high_rank[k][packed >> 10] = subsets[k].size();
        subsets[popcount(packed)].push_back(packed);
    }
}

struct Step {
    u32 empty, victim;
    Canonical after;
};  // one move of the few from a class

vector<Step> steps_of(int c) {
    vector<Step> steps;
    u32 set = classes[c].few;
    EACH (a, set) {
        EACH (b, neighbours[a] & ~set)
            steps.push_back({1u << b, 0, canonical[set ^ 1u << a ^ 1u << b]});
        for (Jump j : jumps[a])
            if (!(set >> j.over & 1) && !(set >> j.to & 1))
                steps.push_back({1u << j.to, 1u << j.over, canonical[set ^ 1u << a ^ 1u << j.to]});
    }
    return steps;
}

vector<vector<Step>> steps;

// ---- The sliding phase: one byte a position, 0 for a draw, else 1 + the plies to the end.
// An odd byte is lost for the side on turn.

using Table = vector<u8>;
vector<Table> sliding[2];  // [the few move][captured]

// 1 + the byte of the slowest move if every move is known to lose by `level`, else 0.
int all_lose(bool few_move, int captured, int c, u32 many, int level) {
    int size = hand - captured, slowest = 0;
    if (few_move) {
        for (Step s : steps[c]) {
            if ((many & (s.empty | s.victim)) != s.victim) continue;
            if (s.victim && captured + 1 == to_win) return 0;
            int v = sliding[0][captured + !!s.victim][slot(
                s.after.index, size - !!s.victim, turn(s.after.symmetry, many ^ s.victim))];
            if (!v || v % 2 || (!s.victim && v > level)) return 0;
            slowest = max(slowest, v);
        }
    } else {
        EACH (b, all & ~many & ~classes[c].few)
            EACH (a, neighbours[b] & many) {
                int v = sliding[1][captured][slot(c, size, many ^ 1u << a ^ 1u << b)];
                if (!v || v % 2 || v > level) return 0;
                slowest = max(slowest, v);
            }
    }
    return slowest + 1;
}

void solve_sliding(int captured) {
    int size = hand - captured, last = 0;
    u64 width = subsets[size].size();
    for (auto& side : sliding) side[captured].assign(classes.size() * width, 0);
    auto set = [&](bool few_move, int c, u32 many, int v) {
        if (v > 255) exit(fprintf(stderr, "a distance does not fit a byte\n"));
        last = max(last, v);
        for (int s : classes[c].fixing)
            sliding[few_move][captured][slot(c, size, turn(s, many))] = v;
    };
    for (size_t c = 0; c < classes.size(); c++)
        for (u32 packed : subsets[size]) {
            u32 many = _pdep_u32(packed, ~classes[c].few);
            if (int v = all_lose(false, captured, c, many, 0)) set(false, c, many, v);
            int best = all_lose(true, captured, c, many, 0);
            for (Step s : steps[c]) {
                if (!s.victim || (many & (s.empty | s.victim)) != s.victim) continue;
                int v =
                    captured + 1 == to_win
                        ? 1
                        : sliding[0][captured + 1][slot(s.after.index, size - 1,
                                                        turn(s.after.symmetry, many ^ s.victim))];
                if (v % 2 && (!best || v + 1 < best)) best = v + 1;
            }
            if (best) set(true, c, many, best);
        }
    for (int level = 1; level <= last; level++)
        for (bool few_move : {false, true}) {
            Table &table = sliding[few_move][captured], &parents = sliding[!few_move][captured];
            auto parent = [&](int c, u32 many) {
                int v = parents[slot(c, size, many)];
                if (level % 2) {
                    if (!v || v > level + 1) set(!few_move, c, many, level + 1);
                } else if (!v && (v = all_lose(!few_move, captured, c, many, level)))
                    set(!few_move, c, many, v);
            };
            for (u8 *at = table.data(), *end = at + table.size();
                 (at = (u8*)__builtin_memchr(at, level, end - at)); at++) {
                int c = (at - table.data()) / width;
                u32 many = _pdep_u32(subsets[size][(at - table.data()) % width], ~classes[c].few);
                if (few_move) {
                    EACH (b, all & ~many & ~classes[c].few)
                        EACH (a, neighbours[b] & many) parent(c, many ^ 1u << a ^ 1u << b);
                } else {
                    for (Step s : steps[c])
                        if (!s.victim && !(many & s.empty))
                            parent(s.after.index, turn(s.after.symmetry, many));
                }
            }
        }
}

// ---- The drops, layer by layer: 0 the few win, 1 a draw, 2 the many win.

u8 verdict(bool few_move, u8 v) { return !v ? 1 : (v % 2 == few_move) * 2; }

Table before_drop(const Table& after, int size) {
    u64 width = subsets[size].size(), wider = subsets[size + 1].size();
    Table out(classes.size() * width);
    u32 rest = all >> few;
    for (size_t c = 0; c < classes.size(); c++)
        for (u64 i = 0; i < width; i++) {
            u32 packed = subsets[size][i];
            u8 best = 0;
            EACH (b, rest & ~packed)
                best = max(best, after[c * wider + rank_of(size + 1, packed | 1u << b)]);
            out[c * width + i] = best;
        }
    return out;
}

Table before_step(const Table& slid, const Table* jumped, int size) {
    u64 width = subsets[size].size();
    Table out(classes.size() * width, 2);
    vector<u32> boards(width), legal(width + 1);
    for (size_t c = 0; c < classes.size(); c++) {
        for (u64 i = 0; i < width; i++) boards[i] = _pdep_u32(subsets[size][i], ~classes[c].few);
        for (Step s : steps[c]) {
            u64 n = 0;
            for (u64 i = 0; i < width; i++)
                legal[n] = i, n += (boards[i] & (s.empty | s.victim)) == s.victim;
            const Table* source = s.victim ? jumped : &slid;
            for (u64 j = 0; j < n; j++) {
                u8& v = out[c * width + legal[j]];
                v = source
                        ? min(v,
                              (*source)[slot(s.after.index, size - !!s.victim,
                                             turn(s.after.symmetry, boards[legal[j]] ^ s.victim))])
                        : 0;
            }
        }
    }
    return out;
}

// ---- Output

struct Query {
    Position p;
    string answer;
};

vector<Query> queries;
const char* WORDS[] = {"few", "draw", "many"};

void account(const Table& table, bool few_move, int placed, int captured) {
    int size = placed - captured;
    u64 width = subsets[size].size(), every[3] = {}, distinct[3] = {};
    for (size_t c = 0; c < classes.size(); c++) {
        u64 here[3] = {};
        for (int v : {0, 1, 2}) here[v] = count(&table[c * width], &table[c * width] + width, v);
        for (int v : {0, 1, 2})
            every[v] += here[v] * (symmetries.size() / classes[c].fixing.size());
        for (u64 i = 0; placed == hand && i < width; i++) {
            u32 many = _pdep_u32(subsets[size][i], ~classes[c].few);
            distinct[table[c * width + i]] +=
                ranges::all_of(classes[c].fixing, [&](int s) { return turn(s, many) >= many; });
        }
    }
    printf("layer,%d,%d,%s,%lu,%lu,%lu", hand - placed, captured, few_move ? "few" : "many",
           every[0], every[1], every[2]);
    placed == hand ? printf(",%lu,%lu,%lu\n", distinct[0], distinct[1], distinct[2])
                   : printf(",,,\n");
    fflush(stdout);
    for (Query& q : queries) {
        if (q.p.few_move != few_move || q.p.placed != placed || q.p.captured != captured) continue;
        Canonical k = canonical[q.p.few];
        u64 at = slot(k.index, size, turn(k.symmetry, q.p.many));
        int v = placed == hand ? sliding[few_move][captured][at] : 0;
        q.answer = WORDS[table[at]] + ("," + (v ? to_string(v - 1) : ""));
    }
}

void solve(bool whole) {
    prepare_index();
    for (size_t c = 0; c < classes.size(); c++) steps.push_back(steps_of(c));
    for (string text; getline(cin, text);) {
        string part[4];
        istringstream in(text);
        for (string& p : part) getline(in, p, '|');
        u32 many = read_points(part[1]);
        int placed = hand - stoi(part[2]);
        queries.push_back(
            {{read_points(part[0]), many, placed, placed - popcount(many), part[3] == "few"},
             "unknown,"});
    }
    vector<Table> few_turn(to_win), many_turn(to_win);
    for (auto& side : sliding) side.resize(to_win);
    for (int captured = to_win; captured--;) {
        solve_sliding(captured);
        for (bool few_move : {false, true}) {
            few_turn[captured] = sliding[few_move][captured];
            printf("longest,%d,%s,%d\n", captured, few_move ? "few" : "many",
                   ranges::max(few_turn[captured]) - 1);
            for (u8& v : few_turn[captured]) v = verdict(few_move, v);
            account(few_turn[captured], few_move, hand, captured);
        }
    }
    for (int placed = hand; whole && placed--;) {
        int top = min(placed, to_win - 1);
        for (int captured = 0; captured <= top; captured++) {
            many_turn[captured] = before_drop(few_turn[captured], placed - captured);
            few_turn[captured] = {};
            account(many_turn[captured], false, placed, captured);
        }
        for (int captured = 0; captured <= top; captured++) {
            few_turn[captured] =
                before_step(many_turn[captured],
                            captured < top ? &many_turn[captured + 1] : nullptr, placed - captured);
            account(few_turn[captured], true, placed, captured);
        }
    }
    for (Query& q : queries) printf("answer,%s\n", q.answer.c_str());
}

int main(int argc, char** argv) {
    if (argc < 6)
        return fprintf(stderr,
                       "usage: hunts LINES FEW HAND CAPTURES perft DEPTH | playouts GAMES | "
                       "sliding | solve\n");
    read_board(argv[1]);
    start = read_points(argv[2]), few = popcount(start), hand = stoi(argv[3]),
    to_win = stoi(argv[4]);
    string command = argv[5];
    auto began = chrono::steady_clock::now();
    if (command == "perft")
        for (int d = 1; d <= stoi(argv[6]); d++)
            printf("%d %lu\n", d, perft({start, 0, 0, 0, false}, d));
    else if (command == "playouts")
        playouts(stoull(argv[6]));
    else
        solve(command == "solve");
    fprintf(stderr, "%.2f s\n",
            chrono::duration<double>(chrono::steady_clock::now() - began).count());
}
