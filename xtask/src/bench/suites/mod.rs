//! One file for each value of `--suite`.

pub(super) mod bindings;
pub(super) mod compile;
pub(super) mod constraints;
pub(super) mod edits;
mod files;
pub(super) mod formats;
pub(super) mod interfaces;
pub(super) mod look;
pub(super) mod painted;
pub(super) mod peers;
pub(super) mod rules;
pub(super) mod scale;
pub(super) mod shaping;
pub(super) mod web;
pub(super) mod world;

/// Runs `work` on a pool of its own, and returns its milliseconds and what it gives.
fn on_threads<T: Send>(
    threads: usize,
    work: impl FnOnce() -> anyhow::Result<T> + Send,
) -> anyhow::Result<(f64, T)> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    pool.install(|| super::statistics::timed(work))
}
