//! Seeded simulations: intervals meant to hold the truth 95% of the time must do so.

use chacha20::ChaCha8Rng;
use pardal_stats::{
    BradleyTerry, ClusterScores, ClusteredRatio, Dependence, Estimate, PairResult, PairedScores,
    expected_score, paired_rates, weighted_mean, wilson,
};
use rand::{RngExt, SeedableRng};

const TRIALS: usize = 2000;
const ELO: [f64; 4] = [150.0, 30.0, -60.0, -120.0];
const ADVANTAGE: f64 = 80.0;

#[derive(Default)]
struct Coverage(usize);

impl Coverage {
    fn see(&mut self, estimate: Estimate, truth: f64) {
        self.0 += usize::from((estimate.low..=estimate.high).contains(&truth));
    }

    fn share(&self) -> f64 {
        self.0 as f64 / TRIALS as f64
    }

    /// The simulation's own standard error is half a point.
    #[track_caller]
    fn assert_about_95(&self, what: &str) {
        println!("{what}: {:.1}%", 100.0 * self.share());
        assert!(
            (0.93..=0.97).contains(&self.share()),
            "{what}: {}",
            self.share()
        );
    }
}

fn true_score(first: usize, second: usize) -> f64 {
    expected_score(ELO[first] - ELO[second] + ADVANTAGE)
}

/// Four agents, every ordered pair once a round. A game is decided by a uniform number, which with
/// chance `sharing` is its opening's own; the expected scores are the same either way.
struct Tournament {
    results: Vec<PairResult>,
    scores: ClusterScores,
    best_as_first: ClusteredRatio,
    best_against_next: PairedScores,
}

impl Tournament {
    fn play(
        rng: &mut ChaCha8Rng,
        openings: usize,
        repeats: usize,
        sharing: f64,
        draws: f64,
    ) -> Self {
        let pairs = (0..4)
            .flat_map(|a| (0..4).map(move |b| (a, b)))
            .filter(|(a, b)| a != b);
        let mut tournament = Self {
            results: pairs
                .map(|(first, second)| PairResult {
                    first,
                    second,
                    wins: 0,
                    draws: 0,
                    losses: 0,
                })
                .collect(),
            scores: ClusterScores::new(5),
            best_as_first: ClusteredRatio::default(),
            best_against_next: PairedScores::default(),
        };
        for _ in 0..openings {
            tournament.play_opening(rng, repeats, sharing, draws);
        }
        tournament
    }

    fn play_opening(&mut self, rng: &mut ChaCha8Rng, repeats: usize, sharing: f64, draws: f64) {
        let opening: f64 = rng.random();
        let mut entries = [[0.0; 2]; 5];
        let mut table = [[0.0; 4]; 4];
        for result in &mut self.results {
            for _ in 0..repeats {
                let luck = if rng.random_bool(sharing) {
                    opening
                } else {
                    rng.random()
                };
                let (count, points) = match true_score(result.first, result.second) - luck {
                    margin if margin.abs() < draws / 2.0 => (&mut result.draws, 0.5),
                    margin if margin > 0.0 => (&mut result.wins, 1.0),
                    _ => (&mut result.losses, 0.0),
                };
                *count += 1;
                table[result.first][result.second] += points;
                for (entry, points) in [
                    (result.first, points),
                    (result.second, 1.0 - points),
                    (4, points),
                ] {
                    entries[entry] = [entries[entry][0] + points, entries[entry][1] + 1.0];
                }
            }
        }
        let repeats = repeats as f64;
        self.scores.add(&entries);
        self.best_as_first.add(table[0].iter().sum(), 3.0 * repeats);
        self.best_against_next
            .add(table[0][1] + repeats - table[1][0], 2.0 * repeats);
    }
}

/// Checks every kind of interval, and returns the coverage of one that ignores the openings.
fn simulate(openings: usize, repeats: usize, sharing: f64, draws: f64) -> f64 {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let dependence = if sharing > 0.0 {
        Dependence::WithinClusters
    } else {
        Dependence::None
    };
    let [
        mut score,
        mut difference,
        mut rating,
        mut anchored,
        mut advantage,
        mut naive,
    ]: [Coverage; 6] = Default::default();
    for _ in 0..TRIALS {
        let played = Tournament::play(&mut rng, openings, repeats, sharing, draws);
        let as_first = (1..4).map(|second| true_score(0, second)).sum::<f64>() / 3.0;
        score.see(
            played.best_as_first.estimate_given(dependence).unwrap(),
            as_first,
        );
        let lead = true_score(0, 1) - true_score(1, 0);
        difference.see(
            played
                .best_against_next
                .compare(dependence)
                .unwrap()
                .difference,
            lead,
        );
        let fit = BradleyTerry::new(4).with_advantage().fit(&played.results);
        let clustered = fit.clustered(&played.scores, dependence);
        rating.see(clustered[0], ELO[0]);
        advantage.see(clustered[4], ADVANTAGE);
        let from_last = fit.anchored(3).clustered(&played.scores, dependence);
        assert_eq!([from_last[3].low, from_last[3].high], [0.0; 2]);
        assert_eq!(from_last[4], clustered[4]);
        anchored.see(from_last[0], ELO[0] - ELO[3]);
        naive.see(fit.advantage().unwrap(), ADVANTAGE);
    }
    score.assert_about_95("score");
    difference.assert_about_95("paired difference");
    rating.assert_about_95("rating");
    anchored.assert_about_95("anchored rating");
    advantage.assert_about_95("advantage");
    println!(
        "advantage, ignoring openings: {:.1}%",
        100.0 * naive.share()
    );
    naive.share()
}

#[test]
fn independent_games() {
    assert!(simulate(100, 1, 0.0, 0.0) > 0.93);
}

#[test]
fn independent_games_with_draws() {
    assert!(simulate(100, 1, 0.0, 0.2) > 0.93);
}

#[test]
fn a_shared_opening_in_each_round() {
    assert!(simulate(100, 1, 0.7, 0.1) < 0.8);
}

#[test]
fn few_openings_played_many_times() {
    assert!(simulate(30, 8, 0.7, 0.1) < 0.5);
}

#[test]
fn win_rates_of_one_pairing() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for chance in [0.5, 0.77, 0.95] {
        let mut coverage = Coverage::default();
        for _ in 0..TRIALS {
            let wins = (0..300).filter(|_| rng.random_bool(chance)).count();
            coverage.see(wilson(wins as u64, 300).unwrap(), chance);
        }
        coverage.assert_about_95("win rate");
    }
}

#[test]
fn a_rate_over_clusters_of_unequal_size() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let mut coverage = Coverage::default();
    for _ in 0..TRIALS {
        let mut ratio = ClusteredRatio::default();
        for _ in 0..80 {
            let (size, chance) = (rng.random_range(1..20), rng.random_range(0.0..0.3));
            ratio.add(
                (0..size).filter(|_| rng.random_bool(chance)).count() as f64,
                f64::from(size),
            );
        }
        coverage.see(ratio.estimate().unwrap(), 0.15);
    }
    coverage.assert_about_95("ratio");
}

/// Each round draws one of ten openings, which decides its games. The rounds are independent all
/// the same, so they are the clusters; merging those that drew alike would cover far too often.
#[test]
fn openings_drawn_at_random_from_a_few() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let (mut by_round, mut merged) = (Coverage::default(), Coverage::default());
    for _ in 0..TRIALS {
        let (mut rounds, mut drawn) = (ClusteredRatio::default(), [0.0; 10]);
        let score = |opening: usize| opening as f64 / 9.0;
        for _ in 0..200 {
            let opening = rng.random_range(0..10);
            rounds.add(3.0 * score(opening), 3.0);
            drawn[opening] += 3.0;
        }
        let mut openings = ClusteredRatio::default();
        for (opening, games) in drawn.into_iter().enumerate() {
            openings.add(games * score(opening), games);
        }
        by_round.see(rounds.estimate().unwrap(), 0.5);
        merged.see(openings.estimate().unwrap(), 0.5);
    }
    by_round.assert_about_95("drawn openings");
    assert!(merged.share() > 0.999);
}

/// Five games with openings. In each round A and B meet each other and C, from both sides.
#[test]
fn overall_scores_and_their_difference() {
    const LEADS: [[f64; 2]; 5] = [
        [0.0, 50.0],
        [100.0, 300.0],
        [-80.0, 0.0],
        [20.0, 600.0],
        [300.0, -100.0],
    ];
    let chances = |[a, b]: [f64; 2]| [a, a + b, b].map(expected_score);
    let scores = |[ab, ac, bc]: [f64; 3]| [(ab + ac) / 2.0, (1.0 - ab + bc) / 2.0];
    let truth = |agent: usize| {
        LEADS
            .iter()
            .map(|&own| scores(chances(own))[agent] / 5.0)
            .sum::<f64>()
    };
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let [mut score, mut difference]: [Coverage; 2] = Default::default();
    for _ in 0..TRIALS {
        let (mut own, mut gaps) = (Vec::new(), Vec::new());
        for leads in LEADS {
            let (mut ratio, mut gap) = (ClusteredRatio::default(), PairedScores::default());
            for _ in 0..60 {
                let opening: f64 = rng.random();
                let points = chances(leads).map(|chance| {
                    let lots = [opening, 1.0 - opening].map(|lot| {
                        if rng.random_bool(0.6) {
                            lot
                        } else {
                            rng.random()
                        }
                    });
                    lots.iter().filter(|&&lot| lot < chance).count() as f64 / 2.0
                });
                let [a, b] = scores(points);
                ratio.add(4.0 * a, 4.0);
                gap.add(2.0 * (1.0 + a - b), 4.0);
            }
            own.push((1.0, ratio.estimate().unwrap()));
            gaps.push((
                1.0,
                gap.compare(Dependence::WithinClusters).unwrap().difference,
            ));
        }
        let gap = weighted_mean(&gaps).unwrap();
        assert_eq!(gap.p_value() < 0.05, gap.low > 0.0 || gap.high < 0.0);
        score.see(weighted_mean(&own).unwrap(), truth(0));
        difference.see(gap, truth(0) - truth(1));
    }
    score.assert_about_95("overall score");
    difference.assert_about_95("overall difference");
}

#[test]
fn the_difference_of_two_rates_on_the_same_positions() {
    let mut rng = ChaCha8Rng::seed_from_u64(6);
    for (trials, [one, other]) in [(200, [0.05, 0.02]), (1000, [0.01, 0.01]), (100, [0.4, 0.1])] {
        let mut coverage = Coverage::default();
        for _ in 0..TRIALS {
            let lots = Vec::from_iter((0..trials).map(|_| rng.random::<f64>()));
            let count = |range: std::ops::Range<f64>| {
                lots.iter().filter(|lot| range.contains(lot)).count() as u64
            };
            let alone = [count(0.0..one), count(one..one + other)];
            coverage.see(paired_rates(alone, trials).unwrap().0, one - other);
        }
        coverage.assert_about_95("paired rates");
    }
}
