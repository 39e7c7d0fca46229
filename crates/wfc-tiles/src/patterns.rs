use std::iter::repeat_n;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use wfc_grid::{CellId, Compass, Grid, Position, Shape, Side, Topology};

use crate::catalogue::Catalogue;
use crate::sample::{Counts, Window, follow, tally};
use crate::{Rules, RulesBuilder, Sample, TileError, TileId, Transform};

/// The largest pattern size. Larger patterns only copy their sample.
const MAX_SIZE: u32 = 16;

/// How to cut a [`Sample`] into patterns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PatternOptions {
    /// The side N of a pattern, 2 to 16. The default is 3.
    pub size: u32,
    /// In how many transforms each pattern counts; see [`Transform::of_symmetry`]. The default is
    /// 8, which hexagons do not take.
    pub symmetry: u8,
}

impl Default for PatternOptions {
    fn default() -> Self {
        Self { size: 3, symmetry: 8 }
    }
}

/// The N x N (or N x N x N) windows of a sample, as tiles that fit where they overlap.
///
/// On hexagons a window is N cells across and lies around its cell: at size 3, a cell and its six
/// neighbours.
///
/// ```
/// use wfc_tiles::grid::{Shape, Topology};
/// use wfc_tiles::{PatternOptions, Patterns, Sample};
///
/// let shape = Shape::new(Topology::Square, [2, 2, 1])?.wrapped([true; 3])?;
/// let chequers = Sample::new(shape, vec![0, 1, 1, 0])?;
/// let (patterns, rules) = Patterns::learn(&chequers, PatternOptions::default())?;
/// assert_eq!(rules.tile_count(), 2);
/// assert_eq!(patterns.value(rules.find("pattern 1").unwrap(), [0, 0, 0]), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Patterns {
    shape: Shape,
    /// Where each value of a window lies. For hexagons, see [`HEX_STEPS`].
    offsets: Vec<[i64; 3]>,
    counts: Counts,
}

impl Patterns {
    /// Finds the patterns, and the rules in which pattern K is tile K, weighted by its count.
    ///
    /// # Errors
    /// When an option is out of range, the sample is smaller than a pattern, or there are more
    /// than [`MAX_TILES`](crate::MAX_TILES) patterns.
    pub fn learn(sample: &Sample, options: PatternOptions) -> Result<(Self, Rules), TileError> {
        Self::learn_all(std::slice::from_ref(sample), options)
    }

    /// Like [`learn`](Self::learn), from several samples whose counts add up. It also fails when
    /// there is none, or their cells are of different kinds.
    pub fn learn_all(
        samples: &[Sample],
        PatternOptions { size, symmetry }: PatternOptions,
    ) -> Result<(Self, Rules), TileError> {
        if !(2..=MAX_SIZE).contains(&size) {
            return Err(TileError::PatternSize { size });
        }
        let topology = samples.first().ok_or(TileError::NoTiles)?.shape().topology();
        let compass = Compass::from(topology);
        if samples.iter().any(|sample| Compass::from(sample.shape().topology()) != compass) {
            return Err(TileError::MixedSamples);
        }
        let transforms = Transform::of_symmetry(symmetry, &compass)?;
        let patterns = match topology {
            Topology::Hex(_) => Self::of_hexagons(samples, size, &transforms)?,
            Topology::Square => Self::of_boxes(samples, [size, size, 1], &transforms)?,
            Topology::Cube => Self::of_boxes(samples, [size; 3], &transforms)?,
        };
        let rules = patterns.rules()?;
        Ok((patterns, rules))
    }

    fn of_boxes(
        samples: &[Sample],
        size: [u32; 3],
        transforms: &[Transform],
    ) -> Result<Self, TileError> {
        let shape = Shape::new(samples[0].shape().topology(), size)?;
        let mut windows = samples[0].windows(size)?;
        for sample in &samples[1..] {
            for (window, count) in sample.windows(size)? {
                tally(&mut windows, &window, count)?;
            }
        }

        // Only the distinct windows are transformed, which is far fewer than all of them.
        let mut counts = windows.clone();
        let mut moved = Window::from_elem(0, shape.volume());
        for transform in &transforms[1..] {
            let targets = shape.positions().map(|at| transform.position(at, size));
            let targets: Vec<usize> = targets.filter_map(|at| shape.index_of(at)).collect();
            for (window, &count) in &windows {
                window.iter().zip(&targets).for_each(|(&value, &to)| moved[to] = value);
                tally(&mut counts, &moved, count)?;
            }
        }
        Ok(Self { shape, offsets: shape.positions().map(|at| at.map(i64::from)).collect(), counts })
    }

    fn of_hexagons(
        samples: &[Sample],
        size: u32,
        transforms: &[Transform],
    ) -> Result<Self, TileError> {
        let shape = Shape::new(samples[0].shape().topology(), [1; 3])?;
        let compass = Compass::from(shape.topology());
        let offsets = hex_window(size.into());
        let mut counts = Counts::default();
        for sample in samples {
            let known: f64 = counts.values().sum();
            for transform in transforms {
                let path = |&offset| hex_path(offset).map(|side| transform.side(side, &compass));
                let paths: Vec<_> = offsets.iter().map(|offset| path(offset).collect()).collect();
                sample.windows_along(&paths, &mut counts)?;
            }
            if counts.values().sum::<f64>() == known {
                return Err(TileError::SampleTooSmall { sample: *sample.shape(), size });
            }
        }
        Ok(Self { shape, offsets, counts })
    }

    fn rules(&self) -> Result<Rules, TileError> {
        let topology = self.shape.topology();
        let mut catalogue = Catalogue::new(topology.into());
        catalogue.noun = "pattern";
        for &count in self.counts.values() {
            catalogue.add(None, count)?;
        }
        let offsets: FxHashSet<_> = self.offsets.iter().copied().collect();
        // The part of a pattern that its neighbour on each side covers too.
        let overlap = |side: Side| -> Vec<usize> {
            let step = match topology {
                Topology::Hex(_) => HEX_STEPS[side.index()],
                _ => topology.step([0; 3], side).unwrap_or_default(),
            };
            let is_covered = |offset: &[i64; 3]| {
                offsets.contains(&[0, 1, 2].map(|axis| offset[axis] - step[axis]))
            };
            let mut covered: Vec<usize> =
                (0..self.offsets.len()).filter(|&at| is_covered(&self.offsets[at])).collect();
            // Both patterns must list the shared cells in one order.
            covered.sort_by_key(|&at| self.offsets[at]);
            covered
        };
        let overlaps: Vec<_> = catalogue.compass.sides().map(overlap).collect();
        let key = |tile: TileId, side: Side| -> SmallVec<[u16; 8]> {
            let values = self.values(tile);
            overlaps[side.index()].iter().map(|&index| values[index]).collect()
        };
        let mut builder = RulesBuilder::with_tiles(catalogue);
        builder.match_keys(key, key);
        builder.compile()
    }

    /// The positions of the output that one pattern gives. For hexagons that is its own cell.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// A pattern's values in cell order, or for hexagons with its own cell first; none for an unknown pattern.
    #[inline]
    pub fn values(&self, pattern: TileId) -> &[u16] {
        self.counts.get_index(pattern.index()).map_or(&[], |(values, _)| values)
    }

    /// The value at one position of a pattern.
    #[inline]
    pub fn value(&self, pattern: TileId, position: Position) -> Option<u16> {
        self.values(pattern).get(self.shape.index_of(position)?).copied()
    }

    /// The pattern with these values.
    pub fn find(&self, values: &[u16]) -> Option<TileId> {
        self.counts.get_index_of(values).map(TileId::new)
    }

    /// The cells whose values the pattern in `cell` of an output holds, in the order of
    /// [`values`](Self::values). Those beyond a border are `None`.
    pub fn window<'a>(
        &'a self,
        output: &'a Grid,
        cell: CellId,
    ) -> impl Iterator<Item = Option<CellId>> {
        use wfc_grid::CubeDirection::{East, South, Up};
        self.offsets.iter().map(move |&offset| {
            let path: Vec<Side> = match self.shape.topology() {
                Topology::Hex(_) => hex_path(offset).collect(),
                _ => [East, South, Up]
                    .into_iter()
                    .zip(offset)
                    .flat_map(|(side, steps)| repeat_n(side.into(), steps as usize))
                    .collect(),
            };
            follow(output, cell, &path)
        })
    }
}

/// The step to each side of a hexagon, counted in steps to its sides 0 and 1.
const HEX_STEPS: [[i64; 3]; 6] =
    [[1, 0, 0], [0, 1, 0], [-1, 1, 0], [-1, 0, 0], [0, -1, 0], [1, -1, 0]];

/// A rhombus of `size` with its sharp corners cut off, its middle first.
fn hex_window(size: i64) -> Vec<[i64; 3]> {
    let middle = (size - 1) / 2;
    let rhombus = (0..size).flat_map(|a| (0..size).map(move |b| (a, b)));
    let kept = rhombus.filter(|(a, b)| (a + b - (size - 1)).abs() <= size / 2);
    let mut offsets: Vec<_> = kept.map(|(a, b)| [a - middle, b - middle, 0]).collect();
    offsets.sort_by_key(|&offset| offset != [0; 3]);
    offsets
}

/// The shortest way to an offset, which never leaves a window that holds both its ends.
fn hex_path(mut rest: [i64; 3]) -> impl Iterator<Item = Side> {
    let distance = |[a, b, _]: [i64; 3]| a.abs() + b.abs() + (a + b).abs();
    std::iter::from_fn(move || {
        let after = |side: usize| [0, 1, 2].map(|axis| rest[axis] - HEX_STEPS[side][axis]);
        let side = (0..6).find(|&side| distance(after(side)) < distance(rest))?;
        rest = after(side);
        Some(Side::new(side))
    })
}
