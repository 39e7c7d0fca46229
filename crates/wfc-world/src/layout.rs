//! Where the chunks and the blocks of each pass lie.
//!
//! Along an axis a block either fills a chunk but for a margin, or straddles the seam between two
//! chunks. Bit `a` of a pass's number says which it does along axis `a`. Blocks of one pass never
//! touch, and together the passes cover every cell. Then all passes come again with larger blocks,
//! for landmarks that need more room.

use std::ops::Range;

use wfc_core::grid::{MAX_COORDINATE, Region, Topology, WorldPosition};

/// A block: its pass, and the chunk at whose low corner it is anchored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BlockId {
    pub(crate) pass: u8,
    pub(crate) chunk: WorldPosition,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub(crate) bounds: [Option<u32>; 3],
    side: i64,
}

impl Layout {
    pub(crate) const PASSES: u8 = 16;
    pub(crate) const FIRST_WIDE_PASS: u8 = 8;

    pub(crate) fn new(topology: Topology, mut bounds: [Option<u32>; 3]) -> Self {
        if topology != Topology::Cube {
            bounds[2] = Some(1);
        }
        Self { bounds, side: if topology == Topology::Cube { 16 } else { 32 } }
    }

    /// The layout that a pass's blocks follow.
    pub(crate) fn for_pass(self, pass: u8) -> Self {
        if pass < Self::FIRST_WIDE_PASS { self } else { Self { side: 4 * self.side, ..self } }
    }

    /// How far a block reaches to either side of a seam.
    fn reach(&self) -> i64 {
        self.side * 5 / 16
    }

    /// How far a block stays from the sides of its chunk. More is quicker, but leaves the passes
    /// less overlap in which to depart from the background.
    fn margin(&self) -> i64 {
        self.reach() / 2
    }

    /// How far inside some block every cell is, at least.
    pub(crate) fn depth(&self) -> i64 {
        (self.reach() - self.margin()) / 2
    }

    /// The length of an axis that is short enough to be one chunk and one block.
    fn whole(&self, axis: usize) -> Option<i64> {
        self.bounds[axis].map(i64::from).filter(|&length| length <= 2 * self.side)
    }

    pub(crate) fn chunk_size(&self) -> [i64; 3] {
        [0, 1, 2].map(|axis| self.whole(axis).unwrap_or(self.side))
    }

    pub(crate) fn limits(&self, axis: usize) -> Range<i64> {
        self.bounds[axis].map_or(-MAX_COORDINATE..MAX_COORDINATE + 1, |length| 0..length.into())
    }

    pub(crate) fn contains(&self, position: WorldPosition) -> bool {
        (0..3).all(|axis| self.limits(axis).contains(&position[axis]))
    }

    fn clipped(&self, range: impl Fn(usize) -> Range<i64>) -> Region {
        Region::spanning([0, 1, 2].map(|axis| match (range(axis), self.bounds[axis]) {
            (range, Some(length)) => range.start.max(0)..range.end.min(length.into()),
            (range, None) => range,
        }))
    }

    pub(crate) fn chunk_of(&self, position: WorldPosition) -> WorldPosition {
        [0, 1, 2].map(|axis| position[axis].div_euclid(self.chunk_size()[axis]))
    }

    pub(crate) fn chunk(&self, chunk: WorldPosition) -> Region {
        let size = self.chunk_size();
        self.clipped(|axis| chunk[axis] * size[axis]..(chunk[axis] + 1) * size[axis])
    }

    /// The region with one more cell all round, as far as the world goes.
    pub(crate) fn with_rim(&self, region: &Region) -> Region {
        self.clipped(|axis| region.range(axis).start - 1..region.range(axis).end + 1)
    }

    /// What a block of a pass covers along an axis, from the start of its chunk.
    fn span(&self, pass: u8, axis: usize) -> Range<i64> {
        match (self.whole(axis), pass >> axis & 1 == 1) {
            (Some(length), false) => 0..length,
            (Some(_), true) => 0..0,
            (None, false) => self.margin()..self.side - self.margin(),
            (None, true) => -self.reach()..self.reach(),
        }
    }

    pub(crate) fn block(&self, BlockId { pass, chunk }: BlockId) -> Region {
        self.clipped(|axis| {
            let (start, span) = (chunk[axis] * self.chunk_size()[axis], self.span(pass, axis));
            start + span.start..start + span.end
        })
    }

    /// The blocks of a pass that overlap a region.
    pub(crate) fn blocks(
        &self,
        pass: u8,
        region: &Region,
    ) -> impl Iterator<Item = BlockId> + use<> {
        let chunks = self.chunk_range(region, &|axis| self.span(pass, axis)).positions();
        chunks.map(move |chunk| BlockId { pass, chunk })
    }

    /// The chunks that overlap a region.
    pub(crate) fn chunks(&self, region: &Region) -> impl Iterator<Item = WorldPosition> + use<> {
        self.chunk_range(region, &|axis| 0..self.chunk_size()[axis]).positions()
    }

    /// The chunks from whose start `span` reaches into a region.
    fn chunk_range(&self, region: &Region, span: &dyn Fn(usize) -> Range<i64>) -> Region {
        Region::spanning([0, 1, 2].map(|axis| {
            let (range, span, size) = (region.range(axis), span(axis), self.chunk_size()[axis]);
            if span.is_empty() {
                return 0..0;
            }
            (range.start - span.end).div_euclid(size) + 1
                ..(range.end - 1 - span.start).div_euclid(size) + 1
        }))
    }
}
