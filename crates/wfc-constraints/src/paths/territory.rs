//! Sharing a map among several areas that must each be connected.
//!
//! Areas that grow by chance soon meet at cells that two of them need. So the map is cut into
//! ragged plots, and each area gets a connected set of those. Plots then change hands at random,
//! as long as no area is split, until the areas wind through each other.

use std::collections::VecDeque;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wfc_core::grid::CellId;
use wfc_core::tiles::TileGroup;
use wfc_core::{Company, Presence, Wave};

/// A plot has about this many cells, or more if there would be too many plots.
const PLOT_CELLS: usize = 14;
const MOST_PLOTS: usize = 4096;

/// How often each plot is offered to a neighbour, for each plot along the map's side.
const OFFERS_PER_SIDE: usize = 8;

const NOBODY: u32 = u32::MAX;

/// The areas of a company that share no tile.
pub(super) fn rivals(company: &Company) -> Vec<&TileGroup> {
    let mut rivals: Vec<&TileGroup> = Vec::new();
    for area in &company.areas {
        if rivals.iter().all(|other| other.is_disjoint(area)) {
            rivals.push(area);
        }
    }
    rivals
}

/// For each cell, whether it belongs to another area than `own`. All areas get the same plan.
pub(super) fn foreign_cells(company: &Company, own: &TileGroup, wave: &Wave) -> Vec<bool> {
    let (areas, mut rng) = (rivals(company), Pcg64Mcg::seed_from_u64(company.seed));
    let mut plots = Plots::cut(&areas, wave, &mut rng);
    plots.hand_out(areas.len(), &mut rng);
    plots.trade(&shares(&areas, company, wave), &mut rng);
    let is_foreign = |&plot: &u32| {
        let owner = plots.all.get(plot as usize).and_then(|plot| areas.get(plot.owner as usize));
        owner.is_some_and(|&area| area != own)
    };
    plots.plot_of.iter().map(is_foreign).collect()
}

/// How many cells each area should have: by its tiles' weights, but within the counts on them.
fn shares(areas: &[&TileGroup], company: &Company, wave: &Wave) -> Vec<f64> {
    let weight = |area: &TileGroup| area.iter().map(|tile| wave.rules().weight(tile)).sum::<f64>();
    let total: f64 = areas.iter().map(|area| weight(area)).sum();
    let cells = wave.grid().cell_count() as f64;
    let mut shares: Vec<f64> =
        areas.iter().map(|area| (cells * weight(area) / total).max(1.0)).collect();
    for (index, area) in areas.iter().enumerate() {
        for quota in company.quotas.iter().filter(|quota| quota.tiles == **area) {
            let wanted = shares[index].min(quota.max as f64).max(quota.min.max(1) as f64);
            let scale = (cells - wanted).max(1.0) / (cells - shares[index]).max(1.0);
            shares.iter_mut().for_each(|share| *share *= scale);
            shares[index] = wanted;
        }
    }
    shares
}

fn below(count: usize, rng: &mut Pcg64Mcg) -> usize {
    ((u64::from(rng.next_u32()) * count as u64) >> 32) as usize
}

struct Plot {
    owner: u32,
    /// Whether it has a cell that must belong to its owner.
    is_fixed: bool,
    cells: usize,
    neighbours: Vec<u32>,
}

struct Plots {
    all: Vec<Plot>,
    /// By cell. A cell that no area may have is in none.
    plot_of: Vec<u32>,
}

impl Plots {
    /// Grows plots, a random cell at a time, from each cell that an area must have and from others.
    fn cut(areas: &[&TileGroup], wave: &Wave, rng: &mut Pcg64Mcg) -> Self {
        let (grid, count) = (wave.grid(), wave.grid().cell_count());
        let is_usable =
            |cell| areas.iter().any(|area| wave.presence(cell, area) != Presence::Never);
        let wanted = (count / PLOT_CELLS).clamp(8 * areas.len(), MOST_PLOTS.max(8 * areas.len()));
        let (mut all, mut plot_of, mut frontier) = (Vec::new(), vec![NOBODY; count], Vec::new());
        for cell in grid.cells() {
            let owner = areas.iter().position(|area| wave.presence(cell, area) == Presence::Always);
            if owner.is_some() || below(count, rng) < wanted && is_usable(cell) {
                plot_of[cell.index()] = all.len() as u32;
                frontier.extend(grid.neighbours(cell).map(|(_, other)| (other, all.len() as u32)));
                let (is_fixed, owner) = (owner.is_some(), owner.map_or(NOBODY, |at| at as u32));
                all.push(Plot { owner, is_fixed, cells: 1, neighbours: Vec::new() });
            }
        }
        while !frontier.is_empty() {
            let (cell, plot): (CellId, u32) = frontier.swap_remove(below(frontier.len(), rng));
            let other = plot_of[cell.index()];
            if other == NOBODY && is_usable(cell) {
                plot_of[cell.index()] = plot;
                all[plot as usize].cells += 1;
                frontier.extend(grid.neighbours(cell).map(|(_, next)| (next, plot)));
            } else if other != NOBODY
                && other != plot
                && !all[plot as usize].neighbours.contains(&other)
            {
                all[plot as usize].neighbours.push(other);
                all[other as usize].neighbours.push(plot);
            }
        }
        Self { all, plot_of }
    }

    /// Joins the plots that each area must have, as far as the others let it, or gives it a first
    /// one. The areas then spread over the rest.
    fn hand_out(&mut self, areas: usize, rng: &mut Pcg64Mcg) {
        (0..areas as u32).for_each(|area| self.join_fixed(area));
        for area in 0..areas as u32 {
            let free: Vec<_> =
                (0..self.all.len()).filter(|&at| self.all[at].owner == NOBODY).collect();
            if !free.is_empty() && self.all.iter().all(|plot| plot.owner != area) {
                self.all[free[below(free.len(), rng)]].owner = area;
            }
        }
        let mut frontier: VecDeque<_> =
            (0..self.all.len()).filter(|&at| self.all[at].owner != NOBODY).collect();
        while let Some(plot) = frontier.pop_front() {
            for index in 0..self.all[plot].neighbours.len() {
                let next = self.all[plot].neighbours[index] as usize;
                if self.all[next].owner == NOBODY {
                    self.all[next].owner = self.all[plot].owner;
                    frontier.push_back(next);
                }
            }
        }
    }

    fn join_fixed(&mut self, area: u32) {
        let Some(first) = self.all.iter().position(|plot| plot.owner == area) else { return };
        let (mut came_from, mut frontier) = (vec![None; self.all.len()], VecDeque::from([first]));
        came_from[first] = Some(first);
        while let Some(plot) = frontier.pop_front() {
            let mut back = came_from[plot].filter(|_| self.all[plot].is_fixed);
            while let Some(at) = back.filter(|&at| self.all[at].owner == NOBODY) {
                self.all[at].owner = area;
                back = came_from[at];
            }
            for next in self.all[plot].neighbours.iter().map(|&next| next as usize) {
                if came_from[next].is_none() && [NOBODY, area].contains(&self.all[next].owner) {
                    came_from[next] = Some(plot);
                    frontier.push_back(next);
                }
            }
        }
    }

    /// Offers plots to their neighbours' owners. An area takes one only from an area that has as
    /// much of its share, or more.
    fn trade(&mut self, shares: &[f64], rng: &mut Pcg64Mcg) {
        let mut cells = vec![0; shares.len()];
        for plot in self.all.iter().filter(|plot| plot.owner != NOBODY) {
            cells[plot.owner as usize] += plot.cells;
        }
        let is_free =
            |plot: &Plot| !plot.is_fixed && plot.owner != NOBODY && !plot.neighbours.is_empty();
        let free: Vec<_> = (0..self.all.len()).filter(|&at| is_free(&self.all[at])).collect();
        let mut scratch = Vec::new();
        for _ in 0..free.len() * free.len().isqrt() * OFFERS_PER_SIDE {
            let index = free[below(free.len(), rng)];
            let plot = &self.all[index];
            let neighbour = plot.neighbours[below(plot.neighbours.len(), rng)];
            let (giver, taker) = (plot.owner as usize, self.all[neighbour as usize].owner as usize);
            let fullness = |area: usize| cells[area] as f64 / shares[area];
            if giver != taker
                && fullness(taker) <= fullness(giver)
                && self.can_spare(index, &mut scratch)
            {
                cells[giver] -= plot.cells;
                cells[taker] += plot.cells;
                self.all[index].owner = taker as u32;
            }
        }
    }

    /// Whether the owner has other plots beside this one, and they hang together close by.
    fn can_spare(&self, index: usize, own: &mut Vec<u32>) -> bool {
        let plot = &self.all[index];
        own.clear();
        own.extend(plot.neighbours.iter().filter(|&&at| self.all[at as usize].owner == plot.owner));
        let (mut expanded, mut reached) = (0, 1);
        while expanded < reached && reached < own.len() {
            let beside = &self.all[own[expanded] as usize].neighbours;
            let is_bridge = |&other: &u32| {
                other as usize != index && self.all[other as usize].owner == plot.owner
            };
            let unreached = reached..own.len();
            for at in unreached {
                let theirs = &self.all[own[at] as usize].neighbours;
                if beside
                    .iter()
                    .any(|other| *other == own[at] || is_bridge(other) && theirs.contains(other))
                {
                    own.swap(at, reached);
                    reached += 1;
                }
            }
            expanded += 1;
        }
        reached == own.len()
    }
}
