//! Planning ways between cells.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

use wfc_core::grid::{CellId, Grid};

use super::links::Links;

/// What a turn costs, beside a step's 1 to 64. It keeps the way from being a staircase.
const TURN: u64 = 24;

/// The cheapest way from `from` to `to`, when each cell has a random toll fixed by `salt`.
pub(super) fn plan(
    links: &Links,
    grid: &Grid,
    [from, to]: [CellId; 2],
    salt: u64,
) -> (Option<Vec<CellId>>, usize) {
    let toll = |cell: CellId| {
        let mixed = (cell.index() as u64 ^ salt).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        1 + ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 58)
    };
    let mut came_from = vec![None; grid.cell_count()];
    let mut frontier = BinaryHeap::from([Reverse((0, from, None))]);
    came_from[from.index()] = Some(from);
    let mut visited = 0;
    while let Some(Reverse((cost, cell, heading))) = frontier.pop() {
        if cell == to {
            let earlier = |&at: &CellId| came_from[at.index()].filter(|_| at != from);
            let mut way: Vec<_> = std::iter::successors(Some(to), earlier).collect();
            way.reverse();
            return (Some(way), visited);
        }
        visited += 1;
        links.for_each(grid, cell, |side, other| {
            if came_from[other.index()].is_none() {
                came_from[other.index()] = Some(cell);
                let turn = if heading == Some(side) { 0 } else { TURN };
                frontier.push(Reverse((cost + toll(other) + turn, other, Some(side))));
            }
        });
    }
    (None, visited)
}

/// The first cell to open on the way from `from` to a goal that has the fewest missing links, and
/// how many cells it took to find.
pub(super) fn first_obstacle(
    links: &Links,
    grid: &Grid,
    from: CellId,
    is_goal: impl Fn(CellId) -> bool,
) -> (CellId, usize) {
    let mut visited = HashSet::new();
    let mut frontier = VecDeque::from([(from, None)]);
    while let Some((cell, obstacle)) = frontier.pop_front() {
        if is_goal(cell) {
            return (obstacle.unwrap_or(from), visited.len());
        }
        if visited.insert(cell) {
            for (side, other) in grid.neighbours(cell) {
                let ends = [(cell, side), (other, grid.compass().opposite(side))];
                match ends
                    .into_iter()
                    .find(|(end, side)| links.of(*end).sides() >> side.index() & 1 == 0)
                {
                    None => frontier.push_front((other, obstacle)),
                    Some((closed, _)) => frontier.push_back((other, obstacle.or(Some(closed)))),
                }
            }
        }
    }
    (from, visited.len())
}

/// The way with every loop cut out.
pub(super) fn without_loops(way: &[CellId]) -> Vec<CellId> {
    let last_visit: HashMap<CellId, usize> = way.iter().copied().zip(0..).collect();
    let next = |at: &usize| Some(last_visit[&way[*at]] + 1).filter(|&next| next < way.len());
    std::iter::successors(Some(0), next).map(|at| way[at]).collect()
}
