//! Clocks, averages and frequencies.

use std::collections::BTreeMap;
use std::time::Instant;

use anyhow::Result;

/// The milliseconds that `work` takes, and what it gives.
pub(super) fn timed<T, E>(work: impl FnOnce() -> Result<T, E>) -> Result<(f64, T), E> {
    let started = Instant::now();
    let value = std::hint::black_box(work()?);
    Ok((started.elapsed().as_secs_f64() * 1e3, value))
}

/// The mean of each figure over seeds from 1. Figures to be compared are taken seed by seed, so
/// that a machine that drifts affects them alike.
pub(super) fn means<const N: usize>(
    seeds: u64,
    mut measure: impl FnMut(u64) -> Result<[f64; N]>,
) -> Result<[f64; N]> {
    let rounds: Vec<_> = (1..=seeds).map(&mut measure).collect::<Result<_>>()?;
    Ok(std::array::from_fn(|at| rounds.iter().map(|round| round[at]).sum::<f64>() / seeds as f64))
}

/// The median of a figure over seeds from 1.
pub(super) fn median(seeds: u64, measure: impl FnMut(u64) -> Result<f64>) -> Result<f64> {
    Ok(percentile(&(1..=seeds).map(measure).collect::<Result<Vec<_>>>()?, 50))
}

/// By nearest rank. There must be a value.
pub(super) fn percentile(values: &[f64], percent: usize) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() * percent).div_ceil(100).saturating_sub(1)]
}

pub(super) fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

/// The share that each kind has of some items.
pub(super) struct Frequencies<K>(BTreeMap<K, f64>);

impl<K: Ord> FromIterator<K> for Frequencies<K> {
    fn from_iter<I: IntoIterator<Item = K>>(items: I) -> Self {
        let mut counts = BTreeMap::new();
        items.into_iter().for_each(|item| *counts.entry(item).or_insert(0.0) += 1.0);
        let total: f64 = counts.values().sum();
        counts.values_mut().for_each(|count| *count /= total);
        Self(counts)
    }
}

impl<K: Ord> Frequencies<K> {
    /// Total variation: 0 when the shares are the same, and 1 when no kind is in both.
    pub(super) fn distance(&self, other: &Self) -> f64 {
        let excess = |(kind, share): (&K, &f64)| share - other.0.get(kind).unwrap_or(&0.0);
        self.0.iter().map(excess).map(|excess| excess.max(0.0)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distance_is_the_share_that_would_have_to_change() {
        let of = |text: &str| text.chars().collect::<Frequencies<_>>();
        assert_eq!(of("ab").distance(&of("abab")), 0.0);
        assert_eq!(of("aabb").distance(&of("aabc")), 0.25);
        assert_eq!(of("a").distance(&of("bc")), 1.0);
    }

    #[test]
    fn percentiles_go_by_nearest_rank() {
        let values: Vec<f64> = (1..=200).rev().map(f64::from).collect();
        assert_eq!(
            [50, 99, 100].map(|percent| percentile(&values, percent)),
            [100.0, 198.0, 200.0]
        );
        assert_eq!(percentile(&[3.0, 1.0, 2.0], 50), 2.0);
    }
}
