//! Values from statsmodels, choix and scipy; the data file names the method of each.

use pardal_stats::{BradleyTerry, Estimate, PairResult, gsprt_llr, holm, sign_test, wilson};
use serde_json::Value;

fn cases(section: &str) -> (Vec<Value>, f64) {
    let all: Value = serde_json::from_str(include_str!("../data/statistics.json")).unwrap();
    let section = &all[section];
    let tolerance = section["abs_tolerance"]
        .as_f64()
        .or(section["rel_tolerance"].as_f64());
    let cases = section["cases"].as_array().unwrap().clone();
    assert!(!cases.is_empty());
    (cases, tolerance.unwrap())
}

fn list<T>(value: &Value, read: fn(&Value) -> Option<T>) -> Vec<T> {
    value
        .as_array()
        .unwrap()
        .iter()
        .map(|item| read(item).unwrap())
        .collect()
}

#[track_caller]
fn assert_near(found: f64, expected: &Value, tolerance: f64) {
    assert!(
        (found - expected.as_f64().unwrap()).abs() <= tolerance,
        "{found} is not {expected}"
    );
}

fn model_and_results(case: &Value) -> (BradleyTerry, Vec<PairResult>) {
    let results = list(&case["rows"], |row| {
        let [first, second, wins, draws, losses] = list(row, Value::as_u64).try_into().ok()?;
        Some(PairResult {
            first: first as usize,
            second: second as usize,
            wins,
            draws,
            losses,
        })
    });
    (
        BradleyTerry::new(case["players"].as_u64().unwrap() as usize).with_prior(0.0),
        results,
    )
}

#[test]
fn wilson_intervals() {
    let (cases, tolerance) = cases("wilson");
    for case in cases {
        let found = wilson(
            case["successes"].as_u64().unwrap(),
            case["n"].as_u64().unwrap(),
        )
        .unwrap();
        assert_near(found.low, &case["low"], tolerance);
        assert_near(found.high, &case["high"], tolerance);
    }
    assert_eq!(wilson(0, 0), None);
}

#[test]
fn bradley_terry_ratings() {
    let (cases, tolerance) = cases("bradley_terry");
    for case in cases {
        let (model, results) = model_and_results(&case);
        let ratings = model.fit(&results);
        for (player, elo) in case["elo"].as_array().unwrap().iter().enumerate() {
            assert_near(ratings.elo(player).value, elo, tolerance);
        }
    }
}

#[test]
fn bradley_terry_with_the_first_move() {
    let (cases, tolerance) = cases("bradley_terry_first_move");
    let check = |found: Estimate, value: &Value, standard_error: &Value| {
        assert_near(found.value, value, tolerance);
        assert_near(
            (found.high - found.value) / 1.959963984540054,
            standard_error,
            tolerance,
        );
    };
    for case in cases {
        let (model, results) = model_and_results(&case);
        let ratings = model.with_advantage().fit(&results);
        for (player, elo) in case["elo"].as_array().unwrap().iter().enumerate() {
            check(ratings.elo(player), elo, &case["elo_se"][player]);
        }
        check(
            ratings.advantage().unwrap(),
            &case["advantage"],
            &case["advantage_se"],
        );
    }
}

#[test]
fn sequential_tests() {
    let (cases, tolerance) = cases("gsprt");
    for case in cases {
        let [elo0, elo1] = ["elo0", "elo1"].map(|key| case[key].as_f64().unwrap());
        assert_near(
            gsprt_llr(&list(&case["counts"], Value::as_u64), elo0, elo1),
            &case["llr"],
            tolerance,
        );
    }
}

#[test]
fn holm_corrections() {
    let (cases, tolerance) = cases("holm");
    for case in cases {
        let adjusted = holm(&list(&case["p"], Value::as_f64));
        for (index, &p) in adjusted.iter().enumerate() {
            assert_near(p, &case["adjusted"][index], tolerance);
        }
        let rejected: Vec<bool> = adjusted.iter().map(|&p| p <= 0.05).collect();
        assert_eq!(rejected, list(&case["reject"], Value::as_bool));
    }
}

#[test]
fn sign_tests() {
    let (cases, tolerance) = cases("sign_test");
    for case in cases {
        let found = sign_test(
            case["wins"].as_u64().unwrap(),
            case["losses"].as_u64().unwrap(),
        );
        assert_near(found, &case["p"], tolerance * found);
    }
    assert_eq!(sign_test(0, 0), 1.0);
}
