//! Ground: the bottom of a sample stays the bottom of the output.
//!
//! A window's *level* is the number of rows below it. The lowest windows keep their level: the
//! one on the bottom row, those inside a stack of identical bottom rows, and those that wrap
//! round from the bottom to the top, whose level is negative. All others share the space above.

use std::collections::BTreeMap;
use std::ops::Range;

use wfc_grid::{Axis, CubeDirection, Direction4, Grid, Position, Shape, Side, Topology};
use wfc_tiles::{Patterns, Restriction, Sample, TileGroup, Transform};

use crate::bail;
use crate::error::Result;

const GROUND: &str = "the ground";
const ABOVE: &str = "the space above ground";

#[derive(Clone, Debug)]
pub(crate) struct Ground {
    pattern: Shape,
    levels: BTreeMap<i64, TileGroup>,
    above: TileGroup,
}

/// The axis that points up or down.
fn upright(shape: &Shape) -> usize {
    if shape.topology() == Topology::Cube { 2 } else { 1 }
}

/// The level of a window `side` long that starts at `position` of `shape`.
fn level(shape: &Shape, position: Position, side: u32) -> i64 {
    let axis = upright(shape);
    let (length, start) = (i64::from(shape.size()[axis]), i64::from(position[axis]));
    let spare = length - i64::from(side) - start;
    match shape.topology() {
        Topology::Cube if spare < 0 => start - length,
        Topology::Cube => start,
        _ => spare,
    }
}

/// How many rows at the bottom of the sample are the same as the last.
fn alike_rows(sample: &Sample) -> i64 {
    let axis = upright(sample.shape());
    let stride = sample.shape().size()[..axis].iter().product::<u32>() as usize;
    let mut rows: Vec<_> = sample.values().chunks(stride).collect();
    if axis == 1 {
        rows.reverse();
    }
    rows.iter().take_while(|&row| *row == rows[0]).count() as i64
}

impl Ground {
    pub(crate) fn learn(samples: &[Sample], patterns: &Patterns, symmetry: u8) -> Result<Self> {
        let pattern = *patterns.shape();
        if matches!(pattern.topology(), Topology::Hex(_)) {
            bail!(Unsupported, "hexagons have no level bottom, so they take no ground");
        }
        let mut ground = Self { pattern, levels: BTreeMap::new(), above: TileGroup::default() };
        samples.iter().for_each(|sample| ground.add(sample, patterns, symmetry));
        if ground.above.is_empty() {
            bail!("the sample has nothing above its ground; use a taller sample, or no ground");
        }
        Ok(ground)
    }

    fn add(&mut self, sample: &Sample, patterns: &Patterns, symmetry: u8) {
        let (shape, pattern) = (sample.shape(), self.pattern);
        let (size, side) = (shape.size(), pattern.size()[0]);
        let top_level = (alike_rows(sample) - i64::from(side)).max(0);
        let fits = |start: &Position| {
            (0..3)
                .all(|axis| shape.wrap()[axis] || start[axis] + pattern.size()[axis] <= size[axis])
        };
        let mut window = Vec::new();
        for start in shape.positions().filter(fits) {
            let level = level(shape, start, side);
            // A turned picture would stand the ground on its side.
            let may_turn =
                shape.topology() == Topology::Cube || level >= top_level + i64::from(side);
            for number in 0..if may_turn { symmetry } else { symmetry.min(2) } {
                let transform = Transform { turns: number / 2, mirrored: number % 2 == 1 };
                window.clear();
                window.extend(pattern.positions().filter_map(|[x, y, z]| {
                    let [x, y] = transform.source([x, y], side);
                    let at = [0, 1, 2].map(|axis| (start[axis] + [x, y, z][axis]) % size[axis]);
                    Some(sample.values()[shape.index_of(at)?])
                }));
                if level > top_level {
                    self.above.extend(patterns.find(&window));
                } else {
                    self.levels.entry(level).or_default().extend(patterns.find(&window));
                }
            }
        }
    }

    pub(crate) fn border(&self) -> (Side, TileGroup) {
        let side = match self.pattern.topology() {
            Topology::Cube => CubeDirection::Down.into(),
            _ => Direction4::South.into(),
        };
        (side, self.levels.get(&0).cloned().unwrap_or_default())
    }

    pub(crate) fn axis(&self) -> Axis {
        Axis::ALL[upright(&self.pattern)]
    }

    /// The slices of an unwrapped upright axis of `height` cells, with their tiles and labels.
    pub(crate) fn strata(&self, height: u32) -> Vec<(Range<i64>, &TileGroup, &'static str)> {
        let height = i64::from(height);
        let slice = |low: i64, high: i64| match self.axis() {
            Axis::Z => low..high,
            _ => height - high..height - low,
        };
        let low = self.levels.range(0..height);
        let mut strata: Vec<_> =
            low.map(|(&at, tiles)| (slice(at, at + 1), tiles, GROUND)).collect();
        strata.push((slice(strata.len() as i64, height), &self.above, ABOVE));
        strata
    }

    pub(crate) fn restrictions(&self, grid: &Grid, output: &Shape) -> Result<Vec<Restriction>> {
        if output.wrap()[upright(output)] && !self.levels.contains_key(&-1) {
            bail!(
                "the output wraps from its ground to its top, which an unwrapped sample never shows; wrap the sample, or wrap the output sideways only"
            );
        }
        let (mut rows, mut above) = (BTreeMap::<i64, Vec<_>>::new(), Vec::new());
        for (cell, position) in grid.cells().filter_map(|cell| Some((cell, grid.position(cell)?))) {
            let level = level(output, position, self.pattern.size()[0]);
            if self.levels.contains_key(&level) {
                rows.entry(level).or_default().push(cell);
            } else {
                above.push(cell);
            }
        }
        let low = rows.into_iter().map(|(level, cells)| {
            Restriction::new(cells, self.levels[&level].clone()).labelled(GROUND)
        });
        let high = Restriction::new(above, self.above.clone()).labelled(ABOVE);
        Ok(low.chain([high]).collect())
    }
}
