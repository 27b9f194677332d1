//! The kernels that need `madd`, which the compiler does not find by itself.

macro_rules! kernels {
    ($name:ident, $features:literal, $vector:ident, $set:ident, $madd:ident, $add:ident) => {
        pub(in super::super) mod $name {
            use std::arch::x86_64::{$add, $madd, $set, $vector};

            use bytemuck::{cast, cast_slice};

            use super::super::{BLOCK, Block, Pair};

            const LANES: usize = size_of::<$vector>() / size_of::<i32>();

            #[inline]
            #[target_feature(enable = $features)]
            pub(in super::super) fn add_pairs(
                biases: &[i32; BLOCK],
                weights: &[[Block; 2]],
                active: &[Pair],
            ) -> [i32; BLOCK] {
                let mut sums: [$vector; BLOCK / LANES] = cast(*biases);
                for &(place, units) in active {
                    let units = $set(cast(units));
                    for (sum, &weights) in sums.iter_mut().zip(cast_slice(&weights[place as usize]))
                    {
                        *sum = $add(*sum, $madd(weights, units));
                    }
                }
                cast(sums)
            }

            #[inline]
            #[target_feature(enable = $features)]
            pub(in super::super) fn dot(weights: &[Block], units: &[Block]) -> i32 {
                let mut sums = $set(0);
                for (&weights, &units) in cast_slice(weights).iter().zip(cast_slice(units)) {
                    sums = $add(sums, $madd(weights, units));
                }
                cast::<_, [i32; LANES]>(sums).into_iter().sum()
            }
        }
    };
}

kernels!(
    avx2,
    "avx2",
    __m256i,
    _mm256_set1_epi32,
    _mm256_madd_epi16,
    _mm256_add_epi32
);
kernels!(
    avx512,
    "avx512f,avx512bw",
    __m512i,
    _mm512_set1_epi32,
    _mm512_madd_epi16,
    _mm512_add_epi32
);
