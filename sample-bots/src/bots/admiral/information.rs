//! Measures of information that give the same digits on every platform.

/// The base 2 logarithm of a positive number, to six places. The system's own may round either way.
pub fn log2(x: f64) -> f64 {
    let exponent = (x.to_bits() >> 52) as i32 - 1023;
    let mantissa = f64::from_bits(x.to_bits() & ((1 << 52) - 1) | 1f64.to_bits());
    let z = (mantissa - 1.0) / (mantissa + 1.0);
    let terms = [1.0 / 11.0, 1.0 / 9.0, 1.0 / 7.0, 0.2, 1.0 / 3.0, 1.0];
    let series = terms.iter().fold(0.0, |sum, term| sum * (z * z) + term);
    f64::from(exponent) + 2.0 * std::f64::consts::LOG2_E * z * series
}

/// What an outcome of this chance adds to an entropy.
pub fn bits(chance: f64) -> f64 {
    match chance > 1e-9 && chance < 1.0 {
        true => -chance * log2(chance),
        false => 0.0,
    }
}

/// A well-mixed number for each `id`. Equal sums of these all but prove that the ids are the same.
pub fn token(id: usize) -> u64 {
    let mix = |x: u64| (x ^ (x >> 31)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mix(mix(mix(id as u64 + 1)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn log2_agrees_with_the_system() {
        for x in [1e-9, 0.3, 0.999_999, 1.0, 1.5, 2.0, 12345.6] {
            assert!((super::log2(x) - f64::log2(x)).abs() < 1e-6, "{x}");
        }
    }
}
