// Speed yardstick: uniformly random games of leopards (10 points, 1 v 7), cap 200 plies.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <vector>

struct Jump {
    int over, to;
};

unsigned near[10];
std::vector<Jump> jumps[10];
uint64_t x = 88172645463325252ull;

int below(int n) {
    x ^= x << 13;
    x ^= x >> 7;
    x ^= x << 17;
    return (x >> 32) * n >> 32;
}

int nth(unsigned set, int n) { return __builtin_ctz(__builtin_ia32_pdep_si(1u << n, set)); }

int main(int argc, char** argv) {
    if (argc < 2) return fputs("usage: leopards GAMES\n", stderr), 2;
    std::vector<std::vector<int>> lines = {{0, 1, 4, 7}, {0, 2, 5, 8}, {0, 3, 6, 9},
                                           {1, 2, 3},    {4, 5, 6},    {7, 8, 9}};
    for (auto& l : lines)
        for (size_t i = 0; i + 1 < l.size(); i++) {
            near[l[i]] |= 1 << l[i + 1];
            near[l[i + 1]] |= 1 << l[i];
            if (i + 2 < l.size())
                jumps[l[i]].push_back({l[i + 1], l[i + 2]}),
                    jumps[l[i + 2]].push_back({l[i + 1], l[i]});
        }
    long games = atol(argv[1]), tiger_wins = 0, plies = 0;
    for (long g = 0; g < games; g++) {
        int tiger = below(10), hand = 7, alive = 7, ply = 1;
        unsigned pack = 0;
        for (; ply < 200; ply++) {
            unsigned open = 1023 & ~pack & ~(1u << tiger);
            if (ply % 2 == 0) {
                unsigned to = near[tiger] & open;
                int steps = __builtin_popcount(to), n = 0;
                Jump can[4];
                for (Jump j : jumps[tiger]) can[n] = j, n += pack >> j.over & open >> j.to & 1;
                if (!(steps + n)) break;
                int r = below(steps + n);
                if (r < steps)
                    tiger = nth(to, r);
                else
                    tiger = can[r - steps].to, pack ^= 1 << can[r - steps].over, alive--;
                if (alive < 4) {
                    tiger_wins++;
                    ply++;
                    break;
                }
            } else if (hand)
                pack |= 1 << nth(open, below(__builtin_popcount(open))), hand--;
            else {
                unsigned flips[32];
                int n = 0;
                for (unsigned e = open; e; e &= e - 1)
                    for (unsigned f = near[__builtin_ctz(e)] & pack; f; f &= f - 1)
                        flips[n++] = (e & -e) | (f & -f);
                pack ^= flips[below(n)];
            }
        }
        plies += ply;
    }
    printf("tiger %.5f mean %.4f %.0f playouts/s\n", tiger_wins / double(games),
           plies / double(games), games / (clock() / double(CLOCKS_PER_SEC)));
}
