use wfc_tiles::Rules;

/// Which open cell is decided next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Least entropy, until the [`Recovery`](crate::Recovery) finds that a sweep is needed.
    #[default]
    Auto,
    /// Least entropy. It gives the most even look, but can enclose holes that nothing fills.
    Entropy,
    /// Fewest candidates.
    Fewest,
    /// Cell order: row by row on a regular grid. It leaves no holes, but can streak the picture.
    Scanline,
    /// Ring by ring from the middle of a regular grid, or from cell 0 of a graph.
    Outward,
}

impl Order {
    /// Every order, the default first.
    pub const ALL: &[Self] =
        &[Self::Auto, Self::Entropy, Self::Fewest, Self::Scanline, Self::Outward];

    /// The order's name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Entropy => "entropy",
            Self::Fewest => "fewest",
            Self::Scanline => "scanline",
            Self::Outward => "outward",
        }
    }
}

/// How a [`Solver`](crate::Solver) works. Write `Settings { order, ..Settings::seeded(7) }`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The same rules, grid, settings and release give the same map on every platform.
    pub seed: u64,
    /// Which cell is decided next.
    pub order: Order,
    /// Whether every cell narrows its neighbours at once. Otherwise a cell with many candidates
    /// waits, which is faster and as valid, but its neighbours may list tiles that cannot fit.
    pub exact_propagation: bool,
    /// How many [units of work](crate::Stats::work) a run or an edit may take before it gives
    /// up. The default grows with the number of cells.
    pub work_budget: Option<u64>,
    /// How many passes of [refinement](crate::Objective) a map gets; 0 for none. By default each
    /// objective says.
    pub refine: Option<u32>,
    /// The most bytes that the solver may be estimated to need.
    pub memory_limit: u64,
}

impl Settings {
    /// The default for [`memory_limit`](Self::memory_limit): 4 GiB, or 1 GiB where addresses have
    /// 32 bits, as in a browser.
    pub const MEMORY_LIMIT: u64 = if usize::BITS > 32 { 4 << 30 } else { 1 << 30 };

    /// The defaults, with this seed.
    pub const fn seeded(seed: u64) -> Self {
        Self {
            seed,
            order: Order::Auto,
            exact_propagation: false,
            work_budget: None,
            refine: None,
            memory_limit: Self::MEMORY_LIMIT,
        }
    }

    pub(crate) fn budget_for(&self, cells: usize, rules: &Rules) -> u64 {
        // Up to 64x64 cells that is under a second. With more tiles, a unit of work takes longer.
        let (cells, words) = (cells as u64, rules.tile_count().div_ceil(64) as u64);
        let beyond = cells.saturating_sub(64 * 64);
        let for_search = ((3_000 * cells).max(10_000_000) + 9_000 * beyond).min(400_000_000);
        self.work_budget.unwrap_or(for_search * 2 / (words + 1) + 300 * beyond)
    }
}
