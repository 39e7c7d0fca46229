use std::hash::{BuildHasher, RandomState};

use wfc_core::{Order, Settings, WfcError};
use wfc_repair::LayeredRepair;

/// How a [`WfcManager`](crate::WfcManager) works. The defaults suit nearly all rules.
///
/// ```
/// use wfc_kit::prelude::*;
///
/// let config = WfcConfig { order: Order::Scanline, ..WfcConfig::seeded(7) };
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "api", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct WfcConfig {
    /// The seed. When absent one is drawn, and [`seed`](wfc_core::Solver::seed) reports it.
    #[cfg_attr(feature = "api", serde(rename = "seed"))]
    pub random_seed: Option<u64>,
    /// The most layers that one repair reopens before the solver starts over. No limit by default.
    pub max_repair_layers: Option<usize>,
    /// See [`Settings::work_budget`].
    #[cfg_attr(feature = "api", serde(rename = "budget"))]
    pub work_budget: Option<u64>,
    /// Which cell is decided next.
    #[cfg_attr(feature = "api", serde(with = "crate::api::order_by_name"))]
    pub order: Order,
    /// See [`Settings::exact_propagation`].
    #[cfg_attr(feature = "api", serde(rename = "exact"))]
    pub exact_propagation: bool,
    /// See [`Settings::refine`].
    pub refine: Option<u32>,
    /// See [`Settings::memory_limit`].
    pub memory_limit: u64,
}

impl Default for WfcConfig {
    fn default() -> Self {
        let Settings { order, exact_propagation, work_budget, refine, memory_limit, .. } =
            Settings::seeded(0);
        Self {
            random_seed: None,
            max_repair_layers: None,
            work_budget,
            order,
            exact_propagation,
            refine,
            memory_limit,
        }
    }
}

impl WfcConfig {
    /// The defaults, with this seed.
    pub fn seeded(seed: u64) -> Self {
        Self { random_seed: Some(seed), ..Self::default() }
    }

    /// The [`random_seed`](Self::random_seed), or else a fresh one that is short enough to type.
    ///
    /// # Errors
    /// When there is no seed and nothing to draw one from, as on `wasm32-unknown-unknown`, where
    /// every launch would else get the same.
    pub fn seed_or_random(&self) -> Result<u64, WfcError> {
        match self.random_seed {
            Some(seed) => Ok(seed),
            None if cfg!(all(target_family = "wasm", target_os = "unknown")) => {
                Err(WfcError::InitializationFailed(
                    "this platform has no source of randomness; give a seed".to_owned(),
                ))
            }
            None => Ok(RandomState::new().hash_one(()) >> 32),
        }
    }

    pub(crate) fn settings(&self) -> Result<Settings, WfcError> {
        let Self { order, exact_propagation, work_budget, refine, memory_limit, .. } = *self;
        Ok(Settings {
            seed: self.seed_or_random()?,
            order,
            exact_propagation,
            refine,
            work_budget,
            memory_limit,
        })
    }

    pub(crate) fn repair(&self) -> LayeredRepair {
        self.max_repair_layers.map_or_else(LayeredRepair::new, LayeredRepair::with_max_layers)
    }
}
