use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use wfc_grid::{Position, Shape, Side, Topology};

use crate::catalogue::Catalogue;
use crate::{MAX_TILES, Rules, RulesBuilder, TileError, TileId, Transform};

/// The largest pattern size. Larger patterns only copy their sample.
const MAX_SIZE: u32 = 16;

type Window = SmallVec<[u16; 16]>;
type Counts = IndexMap<Window, f64, FxBuildHasher>;

/// An example to learn patterns from: a number, such as a palette index, at each position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    shape: Shape,
    values: Vec<u16>,
}

impl Sample {
    /// A square or cube sample with its values in cell order. Patterns continue across the axes
    /// that `shape` wraps.
    ///
    /// # Errors
    /// When the shape is hexagonal, or the number of values is not its volume.
    pub fn new(shape: Shape, values: Vec<u16>) -> Result<Self, TileError> {
        if matches!(shape.topology(), Topology::Hex(_)) {
            return Err(TileError::HexPatterns);
        }
        if values.len() != shape.volume() {
            return Err(TileError::CellCount { found: values.len(), expected: shape.volume() });
        }
        Ok(Self { shape, values })
    }

    /// The sample's size and wrapping.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The values, in cell order.
    pub fn values(&self) -> &[u16] {
        &self.values
    }

    /// Counts each distinct window of size `extent`.
    fn windows(&self, extent: [u32; 3]) -> Result<Counts, TileError> {
        let (size, wrap) = (self.shape.size(), self.shape.wrap());
        if (0..3).any(|axis| extent[axis] > size[axis] && !wrap[axis]) {
            return Err(TileError::SampleTooSmall { sample: self.shape, size: extent[0] });
        }
        // Along each axis, the offsets into `values` that windows slide over.
        let strides = [1, size[0], size[0] * size[1]];
        let [xs, ys, zs] = [0, 1, 2].map(|axis| {
            let length = size[axis] + if wrap[axis] { extent[axis] - 1 } else { 0 };
            (0..length).map(|at| (at % size[axis] * strides[axis]) as usize).collect::<Vec<_>>()
        });
        let mut counts = Counts::default();
        let mut window = Window::from_elem(0, extent.iter().product::<u32>() as usize);
        let mut rows = Vec::new();
        for zs in zs.windows(extent[2] as usize) {
            for ys in ys.windows(extent[1] as usize) {
                rows.clear();
                rows.extend(zs.iter().flat_map(|z| ys.iter().map(move |y| y + z)));
                for xs in xs.windows(extent[0] as usize) {
                    for (values, row) in window.chunks_exact_mut(xs.len()).zip(&rows) {
                        for (value, x) in values.iter_mut().zip(xs) {
                            *value = self.values[row + x];
                        }
                    }
                    tally(&mut counts, &window, 1.0)?;
                }
            }
        }
        Ok(counts)
    }
}

fn tally(counts: &mut Counts, window: &[u16], count: f64) -> Result<(), TileError> {
    if let Some(total) = counts.get_mut(window) {
        *total += count;
    } else if counts.len() < MAX_TILES {
        counts.insert(Window::from_slice(window), count);
    } else {
        return Err(TileError::TooManyPatterns);
    }
    Ok(())
}

/// How to cut a [`Sample`] into patterns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PatternOptions {
    /// The side N of a pattern, 2 to 16. The default is 3.
    pub size: u32,
    /// How many poses of each pattern count, 1 to 8: as drawn, mirrored, then both again after
    /// each quarter turn about the z axis. The default is 8.
    pub symmetry: u8,
}

impl Default for PatternOptions {
    fn default() -> Self {
        Self { size: 3, symmetry: 8 }
    }
}

/// The N x N (or N x N x N) windows of a sample, as tiles that fit where they overlap.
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
    counts: Counts,
}

impl Patterns {
    /// Finds the patterns, and the rules in which pattern K is tile K, weighted by its count.
    ///
    /// # Errors
    /// When an option is out of range, the sample is smaller than a pattern, or there are more
    /// than [`MAX_TILES`] patterns.
    pub fn learn(sample: &Sample, options: PatternOptions) -> Result<(Self, Rules), TileError> {
        let PatternOptions { size, symmetry } = options;
        if !(2..=MAX_SIZE).contains(&size) {
            return Err(TileError::PatternSize { size });
        }
        if !(1..=8).contains(&symmetry) {
            return Err(TileError::Symmetry { symmetry });
        }
        let topology = sample.shape.topology();
        let depth = if topology == Topology::Cube { size } else { 1 };
        let shape = Shape::new(topology, [size, size, depth])?;

        // Only the distinct windows are posed, which is far fewer than all of them.
        let windows = sample.windows(shape.size())?;
        let mut counts = windows.clone();
        let mut posed = Window::from_elem(0, shape.volume());
        for pose in 1..symmetry {
            let transform = Transform { turns: pose / 2, mirrored: pose % 2 == 1 };
            let sources = shape.positions().filter_map(|[x, y, z]| {
                let [x, y] = transform.source([x, y], size);
                shape.index_of([x, y, z])
            });
            let sources: Vec<usize> = sources.collect();
            for (window, &count) in &windows {
                posed.iter_mut().zip(&sources).for_each(|(value, &from)| *value = window[from]);
                tally(&mut counts, &posed, count)?;
            }
        }
        let patterns = Self { shape, counts };
        let rules = patterns.rules()?;
        Ok((patterns, rules))
    }

    fn rules(&self) -> Result<Rules, TileError> {
        let topology = self.shape.topology();
        let mut catalogue = Catalogue::new(topology.into());
        catalogue.noun = "pattern";
        for &count in self.counts.values() {
            catalogue.add(None, count)?;
        }
        // The part of a pattern that its neighbour on each side covers too.
        let overlap = |side| -> Vec<usize> {
            let step = topology.step([0; 3], side).unwrap_or_default();
            let covered = |position: &Position| {
                let seen = [0, 1, 2].map(|axis| (i64::from(position[axis]) - step[axis]) as u32);
                self.shape.index_of(seen).is_some()
            };
            self.shape
                .positions()
                .filter(covered)
                .filter_map(|at| self.shape.index_of(at))
                .collect()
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

    /// The size of one pattern.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// A pattern's values in cell order; none for an unknown pattern.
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
}
