use std::ops::{Bound, RangeBounds};

use wfc_core::grid::{CellId, Grid};
use wfc_core::tiles::{Map, Rules, TileGroup, TileId};
use wfc_core::{Constraint, Narrowing, Presence, Quota, Violation, Wave};

use crate::groups::{check_cells, check_tiles, holds_one_of};
use crate::schedule::Schedule;
use crate::steering::Steering;

/// How many cells hold one of some tiles, over the map or a region. A piece counts once, at its
/// [anchor](wfc_core::tiles::Piece::anchor).
///
/// Samples are steered toward the rate that the rest of the map needs, so the tiles are spread out
/// wherever solving begins or ends. The [crate docs](crate) show its use.
#[derive(Clone, Debug)]
pub struct Count {
    tiles: TileGroup,
    /// The same, with one part for each piece.
    counted: TileGroup,
    has_pieces: bool,
    /// The cells that are sure to hold an anchor and do not yet know which.
    anchored: Vec<CellId>,
    min: usize,
    /// One more than the maximum, so that an empty range can be told.
    end: usize,
    region: Option<Vec<CellId>>,
    /// `None` outside the region.
    seen: Vec<Option<Presence>>,
    tally: Tally,
    steering: Steering,
    schedule: Schedule,
}

/// How many cells of the region will not, may, and will hold one of the tiles.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    never: usize,
    maybe: usize,
    always: usize,
}

impl Tally {
    /// It takes no branch or index, either of which would have to wait for a random tile.
    #[inline]
    fn change(&mut self, before: Presence, now: Presence) {
        let moved = |count, kind| count + usize::from(now == kind) - usize::from(before == kind);
        self.never = moved(self.never, Presence::Never);
        self.maybe = moved(self.maybe, Presence::Maybe);
        self.always = moved(self.always, Presence::Always);
    }
}

impl Count {
    /// The number of cells that hold one of `tiles` is in `range`: `7..=9`, `3..`, `..=5`.
    pub fn new(tiles: impl Into<TileGroup>, range: impl RangeBounds<usize>) -> Self {
        let min = match range.start_bound() {
            Bound::Included(&min) => min,
            Bound::Excluded(below) => below.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(max) => max.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => usize::MAX,
        };
        Self {
            tiles: tiles.into(),
            counted: TileGroup::default(),
            has_pieces: false,
            anchored: Vec::new(),
            min,
            end,
            region: None,
            seen: Vec::new(),
            tally: Tally::default(),
            steering: Steering::default(),
            schedule: Schedule::default(),
        }
    }

    /// Counts only these cells.
    #[must_use]
    pub fn within(self, cells: impl IntoIterator<Item = CellId>) -> Self {
        let mut cells: Vec<_> = cells.into_iter().collect();
        cells.sort_unstable();
        cells.dedup();
        Self { region: Some(cells), ..self }
    }

    fn max(&self) -> usize {
        self.end.saturating_sub(1)
    }

    /// A random cell to repair from, among those that changed if one of them is `wanted`.
    fn blame(
        &mut self,
        wanted: Presence,
        changed: &[CellId],
        wave: &mut Narrowing<'_>,
    ) -> Violation {
        self.schedule.last_failure = if wanted == Presence::Never { 1 } else { -1 };
        let start = wave.random() as u32 as usize;
        let mut visited = 0;
        let mut find = |count: usize, cell_at: &dyn Fn(usize) -> CellId| {
            let cells = (0..count).map(|step| cell_at((start % count + step) % count));
            cells.inspect(|_| visited += 1).find(|cell| self.seen[cell.index()] == Some(wanted))
        };
        let cell =
            find(changed.len(), &|at| changed[at]).or_else(|| find(self.seen.len(), &CellId::new));
        wave.spend(visited);
        Violation::at(cell.unwrap_or_default())
    }

    /// Decides for each open cell whether it counts, when the count leaves no choice. Later in a
    /// solve that is left to steering, since a repair could not take such deductions back.
    fn settle_open_cells(&self, is_full: bool, wave: &mut Narrowing<'_>) -> Result<(), Violation> {
        for cell in
            wave.grid().cells().filter(|cell| self.seen[cell.index()] == Some(Presence::Maybe))
        {
            match is_full {
                true => wave.ban(cell, &self.counted)?,
                false => wave.restrict(cell, &self.counted)?,
            }
        }
        Ok(())
    }

    /// Once there are enough pieces, takes their parts from the open cells: from all when it has
    /// `just_filled`, and else from those that changed. Parts that linger as candidates keep cells
    /// wide, and are forced into places where they then conflict.
    fn ban_further_parts(
        &self,
        changed: &[CellId],
        just_filled: bool,
        wave: &mut Narrowing<'_>,
    ) -> Result<(), Violation> {
        let cells = if just_filled { self.seen.len() } else { 0 };
        wave.spend(cells);
        let cells = || (0..cells).map(CellId::new).chain(changed.iter().copied());
        // While a piece's variant is open, so are the cells that it will cover.
        if !self.anchored.is_empty() {
            return Ok(());
        }
        for cell in cells() {
            if wave.presence(cell, &self.tiles) == Presence::Maybe {
                wave.ban(cell, &self.tiles)?;
            }
        }
        Ok(())
    }

    /// Whether tiles are being placed so fast that none would be left for the rest of the map.
    /// Steering cannot prevent that when neighbours force them.
    fn is_far_ahead(&self) -> bool {
        if self.end == usize::MAX {
            return false;
        }
        let Tally { never, maybe, always } = self.tally;
        let (max, done) =
            (self.max() as f64, (never + always) as f64 / (never + maybe + always) as f64);
        always as f64 > max * done * self.schedule.speed().max(1.0) + 2.0 + max.sqrt()
    }
}

impl Constraint for Count {
    fn describe(&self, rules: &Rules) -> String {
        let amount = match (self.min, self.max()) {
            (min, _) if self.end == usize::MAX => format!("at least {min}"),
            (min, max) if min == max => format!("exactly {min}"),
            (0, max) => format!("at most {max}"),
            (min, max) => format!("{min} to {max}"),
        };
        let place =
            self.region.as_ref().map(|cells| format!(" in a region of {} cells", cells.len()));
        format!("{amount} of {}{}", rules.describe(&self.tiles), place.unwrap_or_default())
    }

    fn start(&mut self, grid: &Grid, rules: &Rules) -> Result<(), String> {
        check_tiles(&self.tiles, rules)?;
        self.counted = rules.anchors(&self.tiles);
        self.has_pieces = self.counted != self.tiles;
        check_cells(self.region.as_deref().unwrap_or_default(), grid)?;
        if self.min >= self.end {
            return Err("its minimum is above its maximum".to_owned());
        }
        self.anchored.clear();
        self.seen.clear();
        self.seen.resize(grid.cell_count(), self.region.is_none().then_some(Presence::Maybe));
        for cell in self.region.iter().flatten() {
            self.seen[cell.index()] = Some(Presence::Maybe);
        }
        let maybe = self.region.as_ref().map_or(grid.cell_count(), Vec::len);
        self.tally = Tally { maybe, ..Tally::default() };
        self.steering = Steering::default();
        self.schedule = self.schedule.next_attempt();
        Ok(())
    }

    fn enforce(&mut self, changed: &[CellId], wave: &mut Narrowing<'_>) -> Result<(), Violation> {
        self.schedule.keep_attempts(wave.restarts());
        let always_before = self.tally.always;
        for &cell in changed {
            let Some(seen) = &mut self.seen[cell.index()] else { continue };
            let now = wave.presence(cell, &self.counted);
            let before = std::mem::replace(seen, now);
            self.tally.change(before, now);
            if self.has_pieces && now == Presence::Always {
                self.anchored.push(cell);
            }
            let was_open = wave.may_veto() & (before == Presence::Maybe);
            self.steering.settled += usize::from(was_open & (now != Presence::Maybe));
            self.steering.placed += usize::from(was_open & (now == Presence::Always));
            if self.end == 1 && now == Presence::Maybe {
                wave.ban(cell, &self.counted)?;
            }
        }
        self.anchored.retain(|&cell| {
            self.seen[cell.index()] == Some(Presence::Always) && wave.tile(cell).is_none()
        });
        let Tally { maybe, always, .. } = self.tally;
        if always >= self.end {
            Err(self.blame(Presence::Always, changed, wave))
        } else if always + maybe < self.min {
            Err(self.blame(Presence::Never, changed, wave))
        } else if always > always_before && wave.may_veto() && self.is_far_ahead() {
            Err(Violation::veto(changed[0]))
        } else if wave.is_root()
            && maybe > 0
            && (always == self.max() || always + maybe == self.min)
        {
            self.settle_open_cells(always == self.max(), wave)
        } else if self.has_pieces && self.region.is_none() && always == self.max() {
            self.ban_further_parts(changed, always > always_before, wave)
        } else {
            Ok(())
        }
    }

    fn weigh(&mut self, cell: CellId, tiles: &[TileId], weights: &mut [f64], wave: &Wave) {
        let Some(seen) = self.seen[cell.index()] else { return };
        let Tally { maybe: open, always: placed, .. } = self.tally;
        self.schedule.observe(open, placed, self.min, self.max());
        self.schedule.correct(tiles, weights, &self.tiles, wave.rules());
        // Any part places a piece, also in a cell that cannot hold its anchor.
        if seen != Presence::Maybe && !self.has_pieces {
            return;
        }
        let wanted = self.min.saturating_sub(placed)..=self.max().saturating_sub(placed);
        self.steering.steer(weights, |at| self.tiles.contains(tiles[at]), open, wanted);
    }

    fn explain(&self, _: &Wave) -> Option<String> {
        let Tally { maybe, always, .. } = self.tally;
        if always >= self.end {
            Some(format!("{always} cells must hold such a tile; raise the maximum"))
        } else {
            let room = always + maybe;
            (room < self.min)
                .then(|| format!("only {room} cells can hold such a tile; lower the minimum"))
        }
    }

    fn quota(&self) -> Option<Quota> {
        let is_capped = self.region.is_none() && self.end != usize::MAX;
        let max = if is_capped { self.max() } else { usize::MAX };
        Some(Quota { tiles: self.counted.clone(), min: self.min, max })
    }

    fn rules_out(&self, quota: &Quota, _: &Wave) -> Option<String> {
        (self.counted.is_subset(&quota.tiles) && self.min > quota.max)
            .then(|| format!("{} is more than {}", self.min, quota.max))
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn holds(&self, map: &Map) -> bool {
        let counted = map.rules().anchors(&self.tiles);
        let count = match &self.region {
            Some(cells) => cells.iter().filter(|&&cell| holds_one_of(map, cell, &counted)).count(),
            None => map.tiles().iter().filter(|&&tile| counted.contains(tile)).count(),
        };
        (self.min..self.end).contains(&count)
    }
}
