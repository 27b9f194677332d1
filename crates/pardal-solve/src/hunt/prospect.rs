//! A position's value in two bytes.

/// Who wins if there is no move cap, and how soon. The better for the few, the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Prospect(pub(super) i16);

/// How many positions the few win, draw and lose.
pub(super) type Shares = [u64; 3];

impl Prospect {
    pub(super) const DRAW: Prospect = Prospect(0);

    /// Worse for the few than any value: the best of no moves.
    pub(super) const NOTHING: Prospect = Prospect(i16::MIN);

    /// No win is followed further. It is beyond any move cap that a spec can set.
    pub(super) const LONGEST: u16 = 16_000;

    #[inline(always)]
    pub(super) const fn few_win(plies: u16) -> Prospect {
        Prospect(i16::MAX - plies as i16)
    }

    #[inline(always)]
    pub(super) const fn many_win(plies: u16) -> Prospect {
        Prospect(plies as i16 - i16::MAX)
    }

    /// The value of a position that leads to this one in so many plies.
    #[inline(always)]
    pub(super) const fn before(self, plies: u16) -> Prospect {
        Prospect(self.0 - self.0.signum() * plies as i16)
    }

    /// The plies to the end; none in a draw.
    #[inline(always)]
    pub(super) fn plies(self) -> Option<u16> {
        (self != Prospect::DRAW).then(|| (i16::MAX - self.0.abs()) as u16)
    }

    /// A number that is small when the end is near, and so compresses well.
    #[inline(always)]
    pub(super) fn code(self) -> u16 {
        let plies = (i16::MAX - self.0.abs()) as u16;
        (2 * plies + 1).wrapping_add((self.0 < 0).into()) * u16::from(self.0 != 0)
    }

    /// Both directions are free of branches, so that many values are turned at once.
    #[inline(always)]
    pub(super) fn from_code(code: u16) -> Prospect {
        let size = i16::MAX - (code.wrapping_sub(1) / 2) as i16;
        Prospect(size * (2 * (code % 2) as i16 - 1))
    }

    #[inline(always)]
    pub(super) fn shares(prospects: &[Prospect]) -> Shares {
        let (mut few, mut many) = (0u32, 0u32);
        for prospect in prospects {
            few += u32::from(prospect.0 > 0);
            many += u32::from(prospect.0 < 0);
        }
        [few, prospects.len() as u32 - few - many, many].map(u64::from)
    }
}
