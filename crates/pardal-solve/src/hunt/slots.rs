//! Gives each arrangement of a hunt game its own index in a small table.

use pardal_leopards::{Hunt, Position};

/// The table has a block for each side on turn and number of leopards in hand. Within a block, each
/// set of tigers has a slot for every set of leopards on the other points.
pub(super) struct Slots {
    /// By set of tigers, where its slots begin in a block.
    starts: Vec<u32>,
    block: usize,
    blocks: usize,
}

impl Slots {
    pub(super) fn new(game: &Hunt) -> Slots {
        let variant = game.variant();
        let mut starts = vec![0; 1 << variant.points()];
        let mut block = 0;
        for (tigers, start) in starts.iter_mut().enumerate() {
            if tigers.count_ones() <= variant.tigers() {
                *start = block;
                block += 1 << variant.points() >> tigers.count_ones();
            }
        }
        Slots {
            starts,
            block: block as usize,
            blocks: 2 * (game.leopards() as usize + 1),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.block * self.blocks
    }

    #[inline]
    pub(super) fn of(&self, position: &Position) -> usize {
        let (mut tigers, mut leopards) = (position.tigers(), position.leopards());
        let start = self.starts[usize::from(tigers)] as usize;
        // Closes the gap that each tiger leaves among the leopards' bits, the highest first.
        while tigers != 0 {
            let below = (1 << tigers.ilog2()) - 1;
            leopards = leopards & below | leopards >> 1 & !below;
            tigers &= below;
        }
        let block = 2 * position.in_hand() + position.ply() % 2;
        block as usize * self.block + start + usize::from(leopards)
    }
}
