//! The placements that still fit, numbered from 0 without gaps.
//!
//! A placement takes six *resources*: five cells and a piece. Two placements go together when they
//! share none. The resources of one search are numbered below 64.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use pardal_core::cpu::Cpu;

use super::bytes::{Bytes, is_wide, wide};

/// Enough blocks of 64 for the 2,308 placements of 8×8, the board that has the most.
pub(super) const BLOCKS: usize = 37;

/// The columns of a list: five cells, the piece, and the bias.
const PIECE: usize = 5;
const RESOURCES: usize = 6;
const BIAS: usize = RESOURCES;

/// The resources of one placement.
pub(super) type Needs = [u8; RESOURCES];

/// Placements in columns, so that a block of one column is one vector.
#[repr(C, align(64))]
pub(super) struct List {
    /// A spare block takes what is written past the end. Entries past `len` are stale.
    columns: [[u8; (BLOCKS + 2) * 64]; 7],
    len: usize,
}

impl List {
    pub(super) const EMPTY: List = List {
        columns: [[0; _]; 7],
        len: 0,
    };

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn blocks(&self) -> usize {
        self.len.div_ceil(64)
    }

    /// The lanes of a block that hold a placement.
    #[inline(always)]
    pub(super) fn lanes(&self, block: usize) -> u64 {
        let count = self.len.saturating_sub(64 * block).min(64);
        ((1u128 << count) - 1) as u64
    }

    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    pub(super) fn push(&mut self, mut cells: u64, piece: u8, bias: u8) {
        for column in &mut self.columns[..PIECE] {
            column[self.len] = cells.trailing_zeros() as u8;
            cells &= cells - 1;
        }
        self.columns[PIECE][self.len] = piece;
        self.columns[BIAS][self.len] = bias;
        self.len += 1;
    }

    /// What experience adds to each placement's place in the order of trial.
    #[inline(always)]
    pub(super) fn biases(&self, block: usize) -> Bytes {
        self.block(BIAS, block)
    }

    #[inline(always)]
    pub(super) fn bias_mut(&mut self, index: usize) -> &mut u8 {
        &mut self.columns[BIAS][index]
    }

    #[inline(always)]
    pub(super) fn needs(&self, index: usize) -> Needs {
        let mut needs = [0; RESOURCES];
        for (resource, column) in needs.iter_mut().zip(&self.columns) {
            *resource = column[index.min(64 * BLOCKS)];
        }
        needs
    }

    /// A placement's needs, as a set.
    #[inline(always)]
    pub(super) fn resources(&self, index: usize) -> u64 {
        let mut resources = 0;
        for resource in self.needs(index) {
            resources |= 1 << (resource & 63);
        }
        resources
    }

    #[inline(always)]
    fn block(&self, column: usize, block: usize) -> Bytes {
        Bytes(self.columns[column].as_chunks().0[block])
    }

    /// Appends these lanes of one of `source`'s blocks.
    #[inline(always)]
    pub(super) fn extend(&mut self, cpu: Cpu, source: &List, block: usize, mut lanes: u64) {
        let mut end = self.len;
        self.len += lanes.count_ones() as usize;
        wide!(cpu, {
            for column in 0..=BIAS {
                let kept = _mm512_maskz_compress_epi8(lanes, source.block(column, block).vector());
                self.columns[column][end..end + 64].copy_from_slice(&Bytes::of(kept).0);
            }
        });
        while lanes != 0 {
            let index = 64 * block + lanes.trailing_zeros() as usize;
            for column in 0..=BIAS {
                self.columns[column][end] = source.columns[column][index];
            }
            lanes &= lanes - 1;
            end += 1;
        }
    }

    /// Fills in which placements go together, as *planes*: `width` of them for each block.
    ///
    /// ```text
    /// planes[block * width + group], lane i, bit j:  placement 64 * block + i
    ///                                     goes with  placement  8 * group + j
    /// ```
    ///
    /// Bits past the end of the list are 0; lanes past it hold anything. The relation is symmetric,
    /// so a placement's partners can be read from its lane or from its bit.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub(super) fn connect(&self, cpu: Cpu, planes: &mut [Bytes], width: usize) {
        debug_assert!(is_wide(cpu), "only AVX-512 has planes");
        wide!(cpu, {
            let blocks = planes.len() / width;
            for group in 0..width {
                let mut resources = _mm512_setzero_si512();
                for column in &self.columns[..RESOURCES] {
                    let numbers =
                        _mm_set_epi64x(0, i64::from_le_bytes(column.as_chunks().0[group]));
                    let bits =
                        _mm512_sllv_epi64(_mm512_set1_epi64(1), _mm512_cvtepu8_epi64(numbers));
                    resources = _mm512_or_si512(resources, bits);
                }
                // Two steps turn 8 words of resources into a byte of users for each resource.
                let squares = _mm512_permutexvar_epi8(GATHER_SQUARES.vector(), resources);
                let diagonal = _mm512_set1_epi64(0x8040_2010_0804_0201_u64 as i64);
                let users = _mm512_gf2p8affine_epi64_epi8::<0>(diagonal, squares);
                let listed = (1u32 << self.len.saturating_sub(8 * group).min(8)) - 1;
                let listed = _mm512_set1_epi8(listed as i8);
                for block in 0..blocks {
                    let mut clashes = _mm512_setzero_si512();
                    for column in 0..BIAS {
                        let numbers = self.block(column, block).vector();
                        clashes = _mm512_or_si512(clashes, _mm512_permutexvar_epi8(numbers, users));
                    }
                    planes[block * width + group] = Bytes::of(_mm512_andnot_si512(clashes, listed));
                }
            }
        });
    }
}

/// For each resource, the lanes that take it.
pub(super) struct Users([u64; 64]);

impl Users {
    pub(super) const NONE: Users = Users([0; 64]);

    #[inline(always)]
    pub(super) fn add(&mut self, needs: Needs, lane: usize) {
        for resource in needs {
            self.0[usize::from(resource & 63)] |= 1 << lane;
        }
    }

    /// The lanes that take any of these resources.
    #[inline(always)]
    pub(super) fn clashing(&self, needs: Needs) -> u64 {
        let mut lanes = 0;
        for resource in needs {
            lanes |= self.0[usize::from(resource & 63)];
        }
        lanes
    }
}

/// Moves byte `k` of each of 8 words into word `k`, last word first, as GFNI reads a matrix.
#[cfg(target_arch = "x86_64")]
const GATHER_SQUARES: Bytes = {
    let mut bytes = Bytes::ZERO;
    let mut lane = 0;
    while lane < 64 {
        bytes.0[lane] = ((7 - lane % 8) * 8 + lane / 8) as u8;
        lane += 1;
    }
    bytes
};
