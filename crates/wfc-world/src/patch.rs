use wfc_core::grid::{Region, WorldPosition};
use wfc_core::tiles::TileId;

/// A tile at each position of a region, in cell order.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub(crate) region: Region,
    pub(crate) tiles: Vec<TileId>,
}

impl Patch {
    /// A patch to paint on.
    pub(crate) fn blank(region: Region) -> Self {
        Self { region, tiles: vec![TileId::default(); region.volume()] }
    }

    #[inline]
    pub(crate) fn get(&self, position: WorldPosition) -> Option<TileId> {
        Some(self.tiles[self.region.index_of(position)?])
    }

    /// Copies in the tiles of another region, where the two overlap.
    pub(crate) fn paint(&mut self, region: &Region, tiles: &[TileId]) {
        let shared = self.region.overlap(region);
        let width = shared.size[0] as usize;
        for row in shared.rows() {
            if let Some((to, from)) = self.region.index_of(row).zip(region.index_of(row)) {
                self.tiles[to..to + width].copy_from_slice(&tiles[from..from + width]);
            }
        }
    }
}
