//! Examples that are in a program's memory, and in no file.

use std::path::Path;
use std::sync::Arc;

use wfc_grid::Shape;
use wfc_model::{Examples, Result, bail, colour_name, numbered, parse_colour};
use wfc_tiles::{PatternOptions, Sample};

use super::example::learn_patterns;
use super::options::PATTERN_OPTIONS;
use super::{Look, ReadOptions, Reading, RulesFile, check_name};
use crate::files::Files;

/// What messages call an array.
const NAME: &str = "<array>";

impl RulesFile {
    /// Cuts an array into overlapping patterns, as if it were an example picture. Its `values` are
    /// places in `names`, in cell order. A name such as `#40a0ff` has that colour. `files` are those
    /// that requests may name.
    ///
    /// # Errors
    /// When a name is repeated or missing, or the options do not suit the array.
    pub fn learn(
        shape: Shape,
        names: Vec<String>,
        values: &[u32],
        files: Arc<dyn Files>,
        options: &ReadOptions,
    ) -> Result<Self> {
        options.only("an array", PATTERN_OPTIONS)?;
        names.iter().try_for_each(|name| check_name(name))?;
        let colours: Vec<_> = names.iter().map(|name| parse_colour(name)).collect();
        let usual =
            names.into_iter().zip(&colours).map(|(name, colour)| colour.map_or(name, colour_name));
        let (names, places) = numbered(usual, "values")?;
        if names.len() < places.len() {
            bail!("two of the array's values have the same name");
        }

        // A number that is too large stays one that has no name.
        let values = values.iter().map(|&value| u16::try_from(value).unwrap_or(u16::MAX));
        let sample = Sample::new(shape.wrapped([options.wrap_sample; 3])?, values.collect())?;
        let examples = Examples { source: NAME.into(), names, maps: vec![sample] };
        let reading = Reading { name: Path::new(NAME), files: &files, options, report: &|_| {} };
        let model = learn_patterns(reading, examples, PatternOptions::default().symmetry)?;

        let looks = colours.into_iter().map(|colour| Look { colour, ..Look::default() });
        Ok(Self { plain_size: Some([1; 2]), ..reading.finish(model, looks.collect()) })
    }
}
