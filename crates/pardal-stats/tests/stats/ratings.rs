//! Ratings where the games say little.

use pardal_stats::{BradleyTerry, ClusterScores, Dependence, PairResult, expected_score, wilson};

fn result(first: usize, second: usize, wins: u64, losses: u64) -> PairResult {
    PairResult {
        first,
        second,
        wins,
        draws: 0,
        losses,
    }
}

#[test]
fn a_ladder_of_perfect_scores_is_finite_and_in_order() {
    let pairs = (0..20)
        .flat_map(|a| (0..20).map(move |b| (a, b)))
        .filter(|(a, b)| a != b);
    let results: Vec<_> = pairs
        .map(|(a, b)| {
            if a > b {
                result(a, b, 1_000_000, 0)
            } else {
                result(a, b, 0, 1_000_000)
            }
        })
        .collect();
    let ratings = BradleyTerry::new(20).with_advantage().fit(&results);
    let elo: Vec<_> = (0..20).map(|player| ratings.elo(player)).collect();
    assert!(
        elo.iter()
            .all(|elo| elo.low.is_finite() && elo.high.is_finite())
    );
    assert!(
        elo.windows(2)
            .all(|pair| pair[1].value > pair[0].value + 1000.0)
    );
    assert!(elo.iter().map(|elo| elo.value).sum::<f64>().abs() < 1e-6);
}

#[test]
fn fixed_sides_show_no_advantage_until_the_sides_swap() {
    let mut results = vec![result(0, 2, 7, 3), result(1, 2, 4, 6)];
    let model = BradleyTerry::new(3).with_advantage();
    assert_eq!(model.fit(&results).advantage(), None);
    results.push(result(2, 0, 9, 1));
    assert!(model.fit(&results).advantage().unwrap().value > 0.0);
}

#[test]
fn groups_that_never_met_each_average_zero() {
    let ratings = BradleyTerry::new(5).fit(&[result(0, 1, 9, 1), result(2, 3, 2, 8)]);
    assert_eq!(ratings.groups(), [vec![0, 1], vec![2, 3], vec![4]]);
    assert!((ratings.elo(0).value + ratings.elo(1).value).abs() < 1e-9);
    assert!(ratings.elo(2).value < -50.0 && ratings.elo(4).value == 0.0);
}

#[test]
fn repeating_won_openings_does_not_raise_the_lower_limit() {
    for repeats in [1, 1000] {
        let mut scores = ClusterScores::new(2);
        for _ in 0..100 {
            scores.add(&[[repeats as f64, repeats as f64], [0.0, repeats as f64]]);
        }
        let ratings = BradleyTerry::new(2).fit(&[result(0, 1, 100 * repeats, 0)]);
        let low =
            expected_score(2.0 * ratings.clustered(&scores, Dependence::WithinClusters)[0].low);
        assert!(
            (low - wilson(100, 100).unwrap().low).abs() < 0.01,
            "{repeats}: {low}"
        );
    }
}

#[test]
fn one_cluster_still_gives_an_interval() {
    let mut scores = ClusterScores::new(2);
    scores.add(&[[1.0, 1.0], [0.0, 1.0]]);
    let ratings = BradleyTerry::new(2).fit(&[result(0, 1, 1, 0)]);
    let elo = ratings.clustered(&scores, Dependence::None)[0];
    assert!(elo.low < 0.0 && elo.high.is_finite(), "{elo:?}");
}
