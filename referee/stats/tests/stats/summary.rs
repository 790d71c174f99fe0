use broadside_stats::{Histogram, Moments};

use crate::{assert_near, results};

fn histogram(values: &[i64]) -> Histogram {
    let mut histogram = Histogram::default();
    values.iter().for_each(|&value| histogram.add(value));
    histogram
}

#[test]
fn a_mean_has_students_interval() {
    let quantiles = [12.706, 4.3027, 2.365, 2.306, 2.042, 1.962];
    for (count, quantile) in [2, 3, 8, 9, 31, 1001].into_iter().zip(quantiles) {
        let mut moments = Moments::default();
        (0..count).for_each(|n| moments.add(1e9 + f64::from(n)));
        let estimate = moments.estimate().unwrap();
        assert_near(estimate.value, 1e9 + f64::from(count - 1) / 2.0, 1e-6);
        let standard_error = (f64::from(count + 1) / 12.0).sqrt();
        assert_near(estimate.margin() / standard_error, quantile, 1e-3);
    }
}

#[test]
fn too_few_values_give_nothing() {
    let (none, one) = (Histogram::default(), histogram(&[7]));
    assert_eq!((none.median(), none.moments().mean()), (None, None));
    assert_eq!((one.median(), one.moments().mean()), (Some(7.0), Some(7.0)));
    assert_eq!(one.moments().estimate(), None);
}

#[test]
fn a_histogram_agrees_with_its_values() {
    let values = [9, -2, 4, 4, 4, 30, 9, 5];
    let (counted, mut direct) = (histogram(&values), Moments::default());
    values.iter().for_each(|&value| direct.add(value as f64));
    assert_eq!(counted.median(), Some(4.5));
    assert_eq!(counted.moments().mean(), Some(7.875));
    let high = |moments: Moments| moments.estimate().unwrap().high;
    assert_near(high(counted.moments()), high(direct), 1e-9);
    assert_eq!(histogram(&[1, 100, 2]).median(), Some(2.0));
}

#[test]
fn a_score_has_wilsons_interval() {
    let even = results(50, 0, 50).estimate().unwrap();
    let sweep = results(10, 0, 0).estimate().unwrap();
    assert_near(even.low, 0.4038, 1e-4);
    assert_near(sweep.low, 0.7225, 1e-4);
    assert_eq!((sweep.high, results(0, 0, 0).estimate()), (1.0, None));
}
