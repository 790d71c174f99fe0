use broadside_stats::{Histogram, Moments};

use crate::{assert_near, results};

#[test]
fn a_mean_has_students_interval() {
    for (count, quantile) in [
        (2, 12.706),
        (3, 4.3027),
        (8, 2.365),
        (9, 2.306),
        (31, 2.042),
        (1001, 1.962),
    ] {
        let moments: Moments = (0..count).map(|n| 1e9 + f64::from(n)).collect();
        let estimate = moments.estimate().unwrap();
        assert_near(estimate.value, 1e9 + f64::from(count - 1) / 2.0, 1e-6);
        assert_near(
            estimate.margin() / (f64::from(count + 1) / 12.0).sqrt(),
            quantile,
            1e-3,
        );
    }
}

#[test]
fn too_few_values_give_nothing() {
    let (none, one) = (Histogram::default(), Histogram::from_iter([7]));
    assert_eq!((none.median(), none.moments().mean()), (None, None));
    assert_eq!((one.median(), one.moments().mean()), (Some(7.0), Some(7.0)));
    assert_eq!(one.moments().estimate(), None);
}

#[test]
fn a_histogram_agrees_with_its_values() {
    let values = [9, -2, 4, 4, 4, 30, 9, 5];
    let histogram = Histogram::from_iter(values);
    let direct = Moments::from_iter(values.map(|value| value as f64))
        .estimate()
        .unwrap();
    assert_eq!(histogram.median(), Some(4.5));
    assert_eq!(histogram.moments().mean(), Some(7.875));
    assert_near(
        histogram.moments().estimate().unwrap().high,
        direct.high,
        1e-9,
    );
    assert_eq!(Histogram::from_iter([1, 100, 2]).median(), Some(2.0));
}

#[test]
fn a_score_has_wilsons_interval() {
    let (even, sweep) = (
        results(50, 0, 50).estimate().unwrap(),
        results(10, 0, 0).estimate().unwrap(),
    );
    assert_near(even.low, 0.4038, 1e-4);
    assert_near(sweep.low, 0.7225, 1e-4);
    assert_eq!((sweep.high, results(0, 0, 0).estimate()), (1.0, None));
}
