//! Guesses who wins a deal of the team game, by a logistic regression on the deals solved so far.
//! It only chooses what to solve next.

use pardal_core::{Rng, Side};

use crate::deal::Deal;

/// A piece at a seat.
const HOLDINGS: usize = 4 * 12;
const PASSES: usize = 8;
const RATE: f32 = 0.1;
/// What a pair of holdings counts beside a single one.
const PAIR: f32 = 0.25;

/// A weight for each two holdings; on the diagonal, for one.
pub struct Forecast(Vec<f32>);

fn for_each_feature(deal: Deal<4>, mut visit: impl FnMut(usize, f32)) {
    let mut holdings = [0; 12];
    for seat in 0..4 {
        for piece in deal.hand(seat) {
            holdings[piece.index()] = 12 * seat + piece.index();
        }
    }
    for (index, one) in holdings.iter().enumerate() {
        visit(one * HOLDINGS + one, 1.0);
        for other in &holdings[..index] {
            visit(one * HOLDINGS + other, PAIR);
        }
    }
}

impl Forecast {
    pub fn fit(mut solved: Vec<(Deal<4>, Side)>) -> Forecast {
        let (mut forecast, mut rng) = (Forecast(vec![0.0; HOLDINGS * HOLDINGS]), Rng::new(1));
        for pass in 1..=PASSES {
            rng.shuffle(&mut solved);
            for &(deal, winner) in &solved {
                let error = f32::from(winner == Side::First) - forecast.chance_of_first(deal);
                let step = RATE / pass as f32 * error;
                for_each_feature(deal, |feature, size| forecast.0[feature] += step * size);
            }
        }
        forecast
    }

    pub fn chance_of_first(&self, deal: Deal<4>) -> f32 {
        let mut odds = 0.0;
        for_each_feature(deal, |feature, size| odds += self.0[feature] * size);
        1.0 / (1.0 + (-odds).exp())
    }
}
