use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use wfc_core::grid::CellId;
use wfc_core::tiles::{TileGroup, TileId};
use wfc_core::{Bias, Presence, Wave};

/// How many cells are tried for each piece, before the rest is left to the count.
const TRIES: usize = 64;

/// Places some pieces at random before anything else. It goes with a [`Count`](crate::Count) that
/// asks for them: an empty map has room for a large piece, and the gaps in a filling one seldom do.
///
/// ```
/// # use wfc_constraints::{Count, PiecesFirst, core::tiles::TileId};
/// # let parts_of_a_keep = [0, 1, 2, 3].map(TileId::new);
/// let two_keeps = (Count::new(parts_of_a_keep, 2..=2), PiecesFirst::new(parts_of_a_keep, 2));
/// ```
#[derive(Clone, Debug)]
pub struct PiecesFirst {
    tiles: TileGroup,
    count: usize,
    region: Option<Vec<CellId>>,
    anchors: TileGroup,
    missing: usize,
    tries: usize,
    /// The cell of the last try, which may or may not have got a piece.
    tried: Option<CellId>,
    random: Pcg32,
}

impl PiecesFirst {
    /// Leads until `count` of the pieces among `tiles` stand.
    pub fn new(tiles: impl Into<TileGroup>, count: usize) -> Self {
        Self {
            tiles: tiles.into(),
            count,
            region: None,
            anchors: TileGroup::default(),
            missing: 0,
            tries: 0,
            tried: None,
            random: Pcg32::seed_from_u64(0),
        }
    }

    /// Puts their anchors only in these cells.
    #[must_use]
    pub fn within(self, cells: impl IntoIterator<Item = CellId>) -> Self {
        Self { region: Some(cells.into_iter().collect()), ..self }
    }

    fn cell_count(&self, wave: &Wave) -> usize {
        self.region.as_ref().map_or(wave.grid().cell_count(), Vec::len)
    }

    fn cell(&self, index: usize) -> CellId {
        self.region.as_ref().map_or(CellId::new(index), |cells| cells[index])
    }

    fn stands_in(&self, cell: CellId, wave: &Wave) -> bool {
        wave.presence(cell, &self.anchors) == Presence::Always
    }
}

impl Bias for PiecesFirst {
    fn start(&mut self, wave: &Wave, cells: Option<&[CellId]>, seed: u64) {
        (self.missing, self.tried) = (0, None);
        // An edit has the surroundings that held the pieces before.
        if cells.is_some() || self.cell_count(wave) == 0 {
            return;
        }
        self.anchors = wave.rules().anchors(&self.tiles);
        let standing = (0..self.cell_count(wave)).filter(|&at| self.stands_in(self.cell(at), wave));
        self.missing = self.count.saturating_sub(standing.count());
        self.tries = TRIES * self.missing.min(self.cell_count(wave));
        // Each kind of piece has a stream of its own, or all would try the same cells.
        self.random =
            Pcg32::new(seed, self.anchors.iter().next().map_or(0, |tile| tile.index() as u64));
    }

    fn lead(&mut self, wave: &Wave) -> Option<(CellId, Option<&TileGroup>)> {
        if self.tried.take().is_some_and(|cell| self.stands_in(cell, wave)) {
            self.missing -= 1;
        }
        while self.missing > 0 && self.tries > 0 {
            self.tries -= 1;
            let index = self.random.next_u64() % self.cell_count(wave) as u64;
            let cell = self.cell(index as usize);
            if wave.presence(cell, &self.anchors) == Presence::Maybe {
                self.tried = Some(cell);
                return Some((cell, Some(&self.anchors)));
            }
        }
        None
    }

    fn affects(&self, cell: CellId) -> bool {
        self.tried == Some(cell)
    }

    fn weigh(&self, cell: CellId, tiles: &[TileId], weights: &mut [f64]) {
        for (&tile, weight) in tiles.iter().zip(weights) {
            if self.affects(cell) && !self.anchors.contains(tile) {
                *weight = 0.0;
            }
        }
    }
}
