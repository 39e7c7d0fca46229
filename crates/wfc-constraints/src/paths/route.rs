//! Planning ways between cells.

use std::collections::{HashMap, HashSet, VecDeque};

use wfc_core::grid::{CellId, Grid};
use wfc_core::{Quota, Wave};

use super::links::Links;

/// What a turn costs, beside a step's 1 to 64. It keeps the way from being a staircase.
const TURN: usize = 24;
const BUCKETS: usize = 128;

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
    came_from[from.index()] = Some(from);
    // No step costs as much as there are buckets, so they can be used in a circle.
    let mut buckets = vec![Vec::new(); BUCKETS];
    buckets[0].push((from, None));
    let (mut cost, mut waiting, mut visited) = (0, 1, 0);
    while waiting > 0 {
        let Some((cell, heading)) = buckets[cost % BUCKETS].pop() else {
            cost += 1;
            continue;
        };
        if cell == to {
            let earlier = |&at: &CellId| came_from[at.index()].filter(|_| at != from);
            let mut way: Vec<_> = std::iter::successors(Some(to), earlier).collect();
            way.reverse();
            return (Some(way), visited);
        }
        (waiting, visited) = (waiting - 1, visited + 1);
        links.for_each(grid, cell, |side, other| {
            if came_from[other.index()].is_none() {
                came_from[other.index()] = Some(cell);
                let turn = if heading == Some(side) { 0 } else { TURN };
                buckets[(cost + toll(other) as usize + turn) % BUCKETS].push((other, Some(side)));
                waiting += 1;
            }
        });
    }
    (None, visited)
}

/// Why the cells that link `first` to each of those that `is_wanted` break a quota, if the
/// shortest way to one of them does.
pub(super) fn too_long(
    links: &Links,
    wave: &Wave,
    first: CellId,
    is_wanted: impl Fn(CellId) -> bool,
    quota: &Quota,
) -> Option<String> {
    let grid = wave.grid();
    if quota.max >= grid.cell_count() {
        return None;
    }
    let mut reached = vec![false; grid.cell_count()];
    reached[first.index()] = true;
    let (mut ring, mut length, mut furthest) = (vec![first], 1, None);
    while !ring.is_empty() {
        furthest =
            ring.iter().find(|&&cell| is_wanted(cell)).map(|&cell| (cell, length)).or(furthest);
        for cell in std::mem::take(&mut ring) {
            links.for_each(grid, cell, |_, other| {
                ring.extend(
                    (!std::mem::replace(&mut reached[other.index()], true)).then_some(other),
                );
            });
        }
        length += 1;
    }
    let (last, length) = furthest.filter(|&(_, length)| length > quota.max)?;
    let [first, last] = [first, last].map(|cell| wave.describe(cell));
    Some(format!("the shortest path from {first} to {last} needs {length} cells"))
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
