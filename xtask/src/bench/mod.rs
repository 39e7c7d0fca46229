//! `cargo xtask bench`.

/// What to measure.
#[derive(clap::Args)]
pub(crate) struct Options {}

pub(crate) fn run(_: &Options) -> anyhow::Result<()> {
    anyhow::bail!("no suites yet")
}
