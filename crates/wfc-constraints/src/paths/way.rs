//! A planned way, whose stretches can be replaced without working through the rest.

use std::ops::RangeInclusive;

use wfc_core::grid::{CellId, Grid};

use super::links::Links;
use super::route;

#[derive(Clone, Copy, Debug)]
struct Step {
    cell: CellId,
    /// The bits of the sides through which the way comes and goes; 0 at its ends.
    entry: u32,
    exit: u32,
}

/// Steps through cells that are linked, each to the next.
fn lay(cells: &[CellId], links: &Links, grid: &Grid) -> Vec<Step> {
    let mut steps: Vec<_> = cells.iter().map(|&cell| Step { cell, entry: 0, exit: 0 }).collect();
    for (index, pair) in cells.windows(2).enumerate() {
        if let Some(side) = links.side_toward(grid, pair[0], pair[1]) {
            steps[index].exit = 1 << side.index();
            steps[index + 1].entry = 1 << grid.compass().opposite(side).index();
        }
    }
    steps
}

/// Cells that were linked, each to the next, when they were laid.
#[derive(Clone, Debug, Default)]
pub(super) struct Way {
    steps: Vec<Step>,
}

/// The least range of numbers that holds some cells. Comparing with it is so cheap that a scan of
/// a whole way costs less than keeping an index would.
pub(super) fn span(cells: impl Iterator<Item = CellId> + Clone) -> RangeInclusive<CellId> {
    cells.clone().min().unwrap_or(CellId::new(1))..=cells.max().unwrap_or_default()
}

impl Way {
    pub(super) fn new(cells: &[CellId], links: &Links, grid: &Grid) -> Self {
        Self { steps: lay(cells, links, grid) }
    }

    pub(super) fn len(&self) -> usize {
        self.steps.len()
    }

    pub(super) fn cell(&self, index: usize) -> CellId {
        self.steps[index].cell
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = CellId> + Clone {
        self.steps.iter().map(|step| step.cell)
    }

    /// From the first to the last of the steps within `span` that `is_wanted`.
    fn find(
        &self,
        span: &RangeInclusive<CellId>,
        is_wanted: impl Fn(&Step) -> bool,
    ) -> Option<RangeInclusive<usize>> {
        let is_hit = |step: &Step| span.contains(&step.cell) && is_wanted(step);
        Some(self.steps.iter().position(is_hit)?..=self.steps.iter().rposition(is_hit)?)
    }

    /// From the step before the first cut to the one after the last. Only cells within `span`
    /// have lost a side.
    pub(super) fn broken(
        &self,
        span: &RangeInclusive<CellId>,
        links: &Links,
    ) -> Option<RangeInclusive<usize>> {
        let closed = |step: &Step| !links.of(step.cell).sides();
        let lost = self.find(span, |step| (step.entry | step.exit) & closed(step) != 0)?;
        let (first, last) = (&self.steps[*lost.start()], &self.steps[*lost.end()]);
        let start = lost.start() - usize::from(first.entry & closed(first) != 0);
        Some(start..=lost.end() + usize::from(last.exit & closed(last) != 0))
    }

    /// Replaces a stretch by a detour between its ends, and cuts out the loops that this makes.
    /// Returns the cells that were or are in the part that changed.
    pub(super) fn replace(
        &mut self,
        stretch: RangeInclusive<usize>,
        detour: &[CellId],
        links: &Links,
        grid: &Grid,
    ) -> Vec<CellId> {
        let mut sorted = detour.to_vec();
        sorted.sort_unstable();
        let met = self
            .find(&span(detour.iter().copied()), |step| sorted.binary_search(&step.cell).is_ok());
        let (first, last) = met.unwrap_or(stretch.clone()).into_inner();
        let cells = |steps: &[Step]| Vec::from_iter(steps.iter().map(|step| step.cell));
        let (before, after) =
            (&self.steps[first..*stretch.start()], &self.steps[stretch.end() + 1..last + 1]);
        let laid = route::without_loops(&[&cells(before), detour, &cells(after)].concat());

        let mut steps = lay(&laid, links, grid);
        steps[0].entry = self.steps[first].entry;
        steps[laid.len() - 1].exit = self.steps[last].exit;
        let mut touched: Vec<_> =
            self.steps.splice(first..=last, steps).map(|step| step.cell).collect();
        touched.extend(laid);
        touched
    }

    /// Adds the sides that the way needs, for the cells within `span`.
    pub(super) fn mark(&self, span: &RangeInclusive<CellId>, needed: &mut [u32]) {
        for step in self.steps.iter().filter(|step| span.contains(&step.cell)) {
            needed[step.cell.index()] |= step.entry | step.exit;
        }
    }
}
