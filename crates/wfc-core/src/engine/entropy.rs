//! Shannon entropy rounded to a queue key, with the same bits on every platform.

use wfc_tiles::Rules;

/// Keys per unit of entropy. A change smaller than a step does not touch the queue.
pub(crate) const STEPS: f32 = 128.0;

/// Between the smallest scaled weight and the stand-in for a weight of 0.
pub(super) const NEGLIGIBLE: f64 = 1e-150;

/// The sums of `w` and of `w ln w` over some tiles.
#[derive(Clone, Copy, Default)]
pub(super) struct Sums([f32; 2]);

impl Sums {
    /// The terms of one tile, whose weight is at most 1. Tiny weights stay positive, so that a
    /// cell with nothing else left has an entropy too.
    pub(super) fn of(weight: f64) -> Self {
        let weight = (weight as f32).max(1e-25);
        Self([weight, weight * libm::logf(weight)])
    }

    #[inline(always)]
    pub(super) fn plus(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }

    #[inline(always)]
    pub(super) fn key(self) -> u16 {
        let [total, weighted_logs] = self.0;
        ((rough_ln(total) - weighted_logs / total) * STEPS + 0.5) as u16
    }
}

/// The natural logarithm of a normal number, to within 0.001: an eighth of a step.
#[inline(always)]
fn rough_ln(value: f32) -> f32 {
    let bits = value.to_bits();
    let exponent = ((bits >> 23) as i32 - 127) as f32;
    let x = f32::from_bits(bits & 0x007f_ffff | 0x3f80_0000) - 1.0;
    (exponent * std::f32::consts::LN_2 + 0.986_26 * x) + x * x * (0.110_36 * x - 0.403_47)
}

/// One more than the highest key of any set of these tiles.
pub(super) fn key_count(tiles: usize) -> usize {
    (libm::logf(tiles as f32) * STEPS) as usize + 3
}

/// The tiles' weights scaled to at most 1. A weight of 0 becomes so small that rounding hides it
/// beside any other, so it is sampled only when nothing else is left.
pub(super) fn scaled_weights(rules: &Rules) -> Vec<f64> {
    let heaviest = rules.tiles().map(|tile| rules.weight(tile)).fold(0.0, f64::max);
    let scale = |weight: f64| if weight > 0.0 { (weight / heaviest).max(1e-100) } else { 1e-200 };
    rules.tiles().map(|tile| scale(rules.weight(tile))).collect()
}

/// The exact entropy of a draw with these positive weights.
pub(crate) fn shannon(weights: &[f64]) -> f64 {
    let total: f64 = weights.iter().sum();
    weights.iter().map(|weight| weight / total).fold(0.0, |sum, p| sum - p * libm::log(p))
}

#[cfg(test)]
mod tests {
    #[test]
    fn rough_logarithm_is_within_its_stated_error() {
        for step in 1..5000 {
            let value = step as f32 * 0.003;
            assert!((super::rough_ln(value) - value.ln()).abs() < 0.001, "at {value}");
        }
    }
}
