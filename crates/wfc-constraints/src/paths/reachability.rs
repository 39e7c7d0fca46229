//! Whether some cells are still linked to each other.
//!
//! A search spreads from each of them in turn, and searches that meet merge. It ends when only one
//! is still spreading, so it costs the way round or the smaller side, and never the larger.

use wfc_core::grid::{CellId, Grid};

use super::links::Links;
use super::passage::MAX_SIDES;

#[derive(Clone, Copy, Debug)]
struct Visit {
    cell: CellId,
    /// The visit that this one was reached from; its own index for a start.
    from: u32,
    search: u8,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Reachability {
    visits: Vec<Visit>,
    /// For each cell, one more than the index of its visit; 0 when it has none.
    visit_of: Vec<u32>,
    /// For each search, the one it has merged into, and how many visits it has yet to expand.
    leader: [u8; MAX_SIDES + 1],
    waiting: [u32; MAX_SIDES + 1],
    /// The search that was still spreading at the end.
    survivor: u8,
    /// The two visits at which searches last met.
    meeting: Option<[u32; 2]>,
}

impl Reachability {
    /// Returns false if `budget` visits did not settle it.
    pub(super) fn run(
        &mut self,
        links: &Links,
        grid: &Grid,
        starts: &[CellId],
        budget: usize,
    ) -> bool {
        self.visit_of.resize(grid.cell_count(), 0);
        for visit in self.visits.drain(..) {
            self.visit_of[visit.cell.index()] = 0;
        }
        self.meeting = None;
        for &cell in starts {
            if self.visit_of[cell.index()] == 0 {
                let search = self.visits.len();
                (self.leader[search], self.waiting[search]) = (search as u8, 0);
                self.visit(Visit { cell, from: search as u32, search: search as u8 });
            }
        }
        let searches = self.visits.len();
        let (mut spreading, mut next) = (searches, 0);
        while spreading > 1 {
            if next >= budget {
                return false;
            }
            let Visit { cell, search, .. } = self.visits[next];
            let own = self.leader[usize::from(search)];
            links.for_each(grid, cell, |_, other| {
                match self.visit_of[other.index()].checked_sub(1) {
                    None => self.visit(Visit { cell: other, from: next as u32, search: own }),
                    Some(met) => {
                        let theirs = self.leader[usize::from(self.visits[met as usize].search)];
                        if theirs != own {
                            self.merge(theirs, own, searches);
                            self.meeting = Some([next as u32, met]);
                            spreading -= 1;
                        }
                    }
                }
            });
            self.waiting[usize::from(own)] -= 1;
            self.survivor = own;
            spreading -= usize::from(self.waiting[usize::from(own)] == 0);
            next += 1;
        }
        let still_spreading = (0..searches).find(|&search| self.waiting[search] > 0);
        self.survivor = still_spreading.map_or(self.survivor, |search| search as u8);
        true
    }

    #[inline(always)]
    fn visit(&mut self, visit: Visit) {
        self.visits.push(visit);
        self.visit_of[visit.cell.index()] = self.visits.len() as u32;
        self.waiting[usize::from(visit.search)] += 1;
    }

    fn merge(&mut self, from: u8, into: u8, searches: usize) {
        for leader in self.leader[..searches].iter_mut().filter(|leader| **leader == from) {
            *leader = into;
        }
        self.waiting[usize::from(into)] += std::mem::take(&mut self.waiting[usize::from(from)]);
    }

    pub(super) fn visited(&self) -> usize {
        self.visits.len()
    }

    /// The cells of the searches that ran out: pockets cut off from the rest.
    pub(super) fn enclosed(&self) -> impl Iterator<Item = CellId> {
        let lost = |visit: &&Visit| self.leader[usize::from(visit.search)] != self.survivor;
        self.visits.iter().filter(lost).map(|visit| visit.cell)
    }

    /// After a run from two cells, the way from the first to the second, if they met.
    pub(super) fn way(&self) -> Option<Vec<CellId>> {
        let back = |end: u32| -> Vec<u32> {
            let earlier =
                |&at: &u32| Some(self.visits[at as usize].from).filter(|&from| from != at);
            std::iter::successors(Some(end), earlier).collect()
        };
        let mut halves = self.meeting?.map(back);
        halves.sort_by_key(|half| half.last().copied());
        let way = halves[0].iter().rev().chain(&halves[1]);
        Some(way.map(|&at| self.visits[at as usize].cell).collect())
    }
}
