//! Each constraint as plain data, with a plain check.

use wfc_constraints::{
    AreaSize, Connected, Count, Joined, LongestRun, Mirror, NoDeadEnds, NoLoops, Passage,
    Separation, ShortestRun,
};
use wfc_core::Constraint;
use wfc_core::grid::{Axis, CellId, Grid, Side};
use wfc_core::tiles::{Rules, TileGroup, TileId};

use crate::shapes;

/// Sets of tiles are bit masks. `open` has one for each side.
#[derive(Clone, Debug)]
pub(crate) enum Demand {
    Count { tiles: u8, min: usize, max: usize, first_cells: usize },
    Separation { tiles: u8, steps: usize },
    Run { tiles: u8, axis: Axis, length: usize },
    Mirror { axis: Axis, swaps_first_two: bool },
    Connected { open: Vec<u8> },
    Joined { open: Vec<u8>, ends: Vec<usize> },
    ShortestRun { tiles: u8, axis: Axis, length: usize },
    AreaSize { open: Vec<u8>, min: usize, max: usize },
    NoLoops { open: Vec<u8> },
    NoDeadEnds { open: Vec<u8>, except: u8 },
}

fn has(mask: u8, tile: TileId) -> bool {
    mask >> tile.index() & 1 == 1
}

/// The steps from `start` to each cell, through the sides that `passes`.
fn distances(
    grid: &Grid,
    start: usize,
    passes: impl Fn(usize, Side) -> bool,
) -> Vec<Option<usize>> {
    let mut steps = vec![None; grid.cell_count()];
    steps[start] = Some(0);
    let mut queue = std::collections::VecDeque::from([start]);
    while let Some(cell) = queue.pop_front() {
        for (side, other) in grid.neighbours(CellId::new(cell)) {
            let back = grid.compass().opposite(side);
            if steps[other.index()].is_none() && passes(cell, side) && passes(other.index(), back) {
                steps[other.index()] = steps[cell].map(|steps| steps + 1);
                queue.push_back(other.index());
            }
        }
    }
    steps
}

impl Demand {
    pub(crate) fn constraint(&self, rules: &Rules) -> Box<dyn Constraint> {
        let group = |mask: u8| rules.tiles().filter(|&tile| has(mask, tile)).collect::<TileGroup>();
        let passage = |open: &[u8]| match open {
            [first, rest @ ..] if rest.iter().all(|mask| mask == first) => {
                Passage::tiles(group(*first))
            }
            _ => Passage::edges(rules, |tile, side| has(open[side.index()], tile)),
        };
        match *self {
            Self::Count { tiles, min, max, first_cells } => {
                Count::new(group(tiles), min..=max).within((0..first_cells).map(CellId::new)).into()
            }
            Self::Separation { tiles, steps } => Separation::new(group(tiles), steps).into(),
            Self::Run { tiles, axis, length } => LongestRun::new(group(tiles), axis, length).into(),
            Self::Mirror { axis, swaps_first_two: false } => Mirror::new(axis).into(),
            Self::Mirror { axis, .. } => {
                Mirror::new(axis).pairing(TileId::new(0), TileId::new(1)).into()
            }
            Self::ShortestRun { tiles, axis, length } => {
                ShortestRun::new(group(tiles), axis, length).into()
            }
            Self::AreaSize { ref open, min, max } => AreaSize::new(passage(open), min..=max).into(),
            Self::NoLoops { ref open } => NoLoops::new(passage(open)).into(),
            Self::NoDeadEnds { ref open, except } => {
                NoDeadEnds::new(passage(open)).except(group(except)).into()
            }
            Self::Connected { ref open } => Connected::new(passage(open)).into(),
            Self::Joined { ref open, ref ends } => {
                Joined::new(ends.iter().copied().map(CellId::new), passage(open)).into()
            }
        }
    }

    pub(crate) fn is_met(&self, grid: &Grid, map: &[TileId]) -> bool {
        let holding = |mask: u8| (0..map.len()).filter(move |&cell| has(mask, map[cell]));
        let shape = grid.shape().unwrap();
        let moved = |cell: usize, axis: Axis, to: &dyn Fn(u32, u32) -> u32| {
            let mut position = grid.position(CellId::new(cell)).unwrap();
            position[axis.index()] = to(position[axis.index()], shape.size()[axis.index()]);
            shape.index_of(position).map(|cell| map[cell])
        };
        let all_joined = |open: &[u8], cells: &[usize]| {
            cells.first().is_none_or(|&first| {
                let steps = distances(grid, first, |cell, side| has(open[side.index()], map[cell]));
                let is_walkable = |cell: usize| open.iter().any(|&mask| has(mask, map[cell]));
                cells.iter().all(|&cell| steps[cell].is_some() && is_walkable(cell))
            })
        };
        let links =
            |open: &[u8]| shapes::links(grid, |cell, side| has(open[side.index()], map[cell]));
        let walkable = |open: &[u8]| holding(open.iter().fold(0, |any, mask| any | mask));
        match *self {
            Self::ShortestRun { tiles, axis, length } => holding(tiles).all(|cell| {
                let (wraps, length) = (shape.wrap()[axis.index()], length as u32);
                let is_member = |ahead: u32, back: u32| {
                    let place = |at: u32, size: u32| match wraps && length <= size {
                        true => (at + size + ahead - back) % size,
                        false => (at + ahead).wrapping_sub(back),
                    };
                    moved(cell, axis, &place).is_some_and(|tile| has(tiles, tile))
                };
                (0..length).any(|back| (0..length).all(|ahead| is_member(ahead, back)))
            }),
            Self::AreaSize { ref open, min, max } => {
                let (area, _) = shapes::areas(map.len(), &links(open));
                let size = |cell: usize| area.iter().filter(|&&of| of == area[cell]).count();
                walkable(open).all(|cell| (min..=max).contains(&size(cell)))
            }
            Self::NoLoops { ref open } => !shapes::areas(map.len(), &links(open)).1,
            Self::NoDeadEnds { ref open, except } => {
                let ends = links(open).concat();
                let leads_on = |cell| ends.iter().filter(|&&end| end == cell).count() >= 2;
                walkable(open).all(|cell| has(except, map[cell]) || leads_on(cell))
            }
            Self::Count { tiles, min, max, first_cells } => {
                (min..=max).contains(&holding(tiles).filter(|&cell| cell < first_cells).count())
            }
            Self::Separation { tiles, steps } => holding(tiles).all(|cell| {
                let apart = distances(grid, cell, |_, _| true);
                holding(tiles).all(|other| other == cell || apart[other] >= Some(steps))
            }),
            Self::Run { tiles, axis, length } => {
                let wraps = shape.wrap()[axis.index()];
                let ahead = |cell, by: u32| {
                    moved(cell, axis, &|at, size| {
                        if wraps && by < size { (at + by) % size } else { at + by }
                    })
                };
                let is_long = |cell| {
                    (1..=length as u32)
                        .all(|by| ahead(cell, by).is_some_and(|tile| has(tiles, tile)))
                };
                !holding(tiles).any(is_long)
            }
            Self::Mirror { axis, swaps_first_two } => map.iter().enumerate().all(|(cell, tile)| {
                let image = tile.index() ^ usize::from(swaps_first_two && tile.index() < 2);
                moved(cell, axis, &|at, size| size - 1 - at) == Some(TileId::new(image))
            }),
            Self::Connected { ref open } => all_joined(open, &Vec::from_iter(walkable(open))),
            Self::Joined { ref open, ref ends } => all_joined(open, ends),
        }
    }
}
