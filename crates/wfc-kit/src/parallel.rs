use rayon::prelude::*;
use wfc_core::WfcError;
use wfc_tiles::Map;

use crate::WfcManager;

impl WfcManager {
    /// One map for each seed, with this manager's restrictions and constraints, on the threads of
    /// the current rayon pool. The maps are the same at any thread count.
    ///
    /// ```
    /// use wfc_kit::prelude::*;
    ///
    /// let mut tiles = TileSet::new();
    /// tiles.add_variants("bend", [1, 1, 0, 0], 1.0, Transform::all(tiles.compass()))?;
    /// let mut wfc = WfcManager::new(SquareGrid::new(16, 16)?, tiles.compile()?, WfcConfig::seeded(2))?;
    /// assert_eq!(wfc.run_many(&[1, 2, 3])[1], wfc.run());
    /// # Ok::<(), WfcError>(())
    /// ```
    pub fn run_many(&self, seeds: &[u64]) -> Vec<Result<Map, WfcError>> {
        let solve = |manager: &mut Self, &seed: &u64| {
            manager.reset(seed);
            manager.run()
        };
        seeds.par_iter().map_init(|| self.clone(), solve).collect()
    }
}
