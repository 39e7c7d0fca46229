use std::sync::OnceLock;

use wfc_grid::{Compass, QuadMesh, Side, Topology};

use crate::rows::{self, Rows};
use crate::{Rules, TileError, TileId, Transform};

const TURN: Transform = Transform { turns: 1, mirrored: false };

impl Rules {
    /// These square rules for any [`QuadMesh`], with the same tiles, names and variants.
    ///
    /// Where a quad's north meets another's east, the second tile is judged as if it were turned to
    /// face the first. So each tile needs its four turns, or the same neighbours on every side.
    ///
    /// # Errors
    /// When the tiles are not single squares, or the rules are not the same after a turn.
    ///
    /// ```
    /// use wfc_tiles::grid::{Grid, QuadMesh};
    /// use wfc_tiles::{TileSet, Transform};
    ///
    /// let mut tiles = TileSet::new();
    /// tiles.add_named("grass", [0; 4], 1.0)?;
    /// tiles.add_variants("road", [1, 0, 1, 0], 1.0, Transform::all(tiles.compass()))?;
    /// let fan = QuadMesh::from_quads([[0, 1, 2, 3], [0, 3, 4, 5], [0, 5, 6, 1]])?;
    /// tiles.compile()?.for_mesh()?.check_grid(&Grid::from(fan))?;
    /// # Ok::<(), wfc_tiles::TileError>(())
    /// ```
    pub fn for_mesh(&self) -> Result<Self, TileError> {
        crate::rules::check_compass(&Topology::Square.into(), self.compass())?;
        if let Some(piece) = self.pieces().first() {
            return Err(TileError::PieceGrid { piece: piece.name().to_owned() });
        }
        let turned_once = self.turned_tiles()?;
        let turned = |mut tile: TileId, turns: u8| {
            for _ in 0..turns {
                tile = turned_once[tile.index()];
            }
            tile
        };

        let mut catalogue = self.catalogue.clone();
        catalogue.compass = Compass::of_mesh();
        let sides = catalogue.compass.sides();
        let rows = Rows::from_fn(self.tile_count(), sides.len(), |tile, side, row| {
            let (own, turns) = QuadMesh::split_side(side);
            self.neighbours(tile, own).for_each(|other| rows::insert(row, turned(other, turns)));
        });
        let mut pair_weights = Vec::new();
        for tile in self.tiles().filter(|_| self.has_pair_weights()) {
            for (own, turns) in sides.clone().map(QuadMesh::split_side) {
                let weights = self.pair_weights(tile, own).iter();
                let mut weights: Vec<_> =
                    weights.map(|&(other, weight)| (turned(other, turns), weight)).collect();
                weights.sort_by_key(|&(other, _)| other);
                pair_weights.push(weights);
            }
        }
        Ok(Self { catalogue, rows, pair_weights, solver_tables: OnceLock::new() })
    }

    /// Each tile after one turn, if turning all of them keeps every pair.
    fn turned_tiles(&self) -> Result<Vec<TileId>, TileError> {
        let blame = |tile| TileError::MeshNeedsTurns { tile: self.name(tile).into_owned() };
        let turn = |tile| self.catalogue.transformed_or_same(tile, TURN).ok_or_else(|| blame(tile));
        let turned = self.tiles().map(turn).collect::<Result<Vec<_>, _>>()?;

        // The tile at fault is in more of the pairs that a turn breaks than its neighbours are.
        let mut broken = vec![0_usize; self.tile_count()];
        for tile in self.tiles() {
            for side in self.compass().sides() {
                let moved: Side = TURN.side(side, self.compass());
                for other in self.neighbours(tile, side) {
                    if !self.allows(turned[tile.index()], moved, turned[other.index()]) {
                        broken[tile.index()] += 1;
                    }
                }
            }
        }
        let at_fault = self.tiles().filter(|tile| broken[tile.index()] > 0);
        match at_fault.max_by_key(|&tile| (!self.has_variants(tile), broken[tile.index()])) {
            Some(tile) => Err(blame(tile)),
            None => Ok(turned),
        }
    }
}
