//! `samples.xml`: a list of maps to generate.

use std::path::{Path, PathBuf};

use wfc_core::Order;
use wfc_model::{Result, choose};

use crate::files::{Files, beside};
use crate::rules::ReadOptions;
use crate::text::Source;
use crate::text::xml::{self, Element};

const MOST_SCREENSHOTS: u32 = 100_000;
const SHARED: &[&str] =
    &["name", "size", "width", "height", "periodic", "screenshots", "limit", "heuristic"];
const OVERLAPPING: &[&str] = &["N", "symmetry", "ground", "periodicInput"];
/// The two that ask for a black background change nothing here.
const TILED: &[&str] = &["subset", "textOutput", "black", "blackBackground"];

/// One `<overlapping>` or `<simpletiled>` entry.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SampleEntry {
    /// A stem for its output files that is safe and unique, such as `07-Knots-Dense`.
    pub stem: String,
    /// Its line in the file.
    pub line: usize,
    /// The picture or tile set, in whichever folder layout has it.
    pub rules: PathBuf,
    /// How to read the rules.
    pub options: ReadOptions,
    /// The output's size.
    pub size: [u32; 3],
    /// The axes that wrap.
    pub wrap: [bool; 3],
    /// How many maps to make.
    pub screenshots: u32,
    /// After how many decisions to stop and draw what there is.
    pub limit: Option<u64>,
    /// The entry's `heuristic`. `Entropy` and none are [`Order::Auto`].
    pub order: Order,
    /// Whether the tiles' names are wanted beside the picture.
    pub text_output: bool,
}

impl SampleEntry {
    /// Reads a `samples.xml` in its old or new dialect, but none of the files that it names. An entry
    /// that is wrong does not spoil the others, and an unknown attribute adds to the `warnings`.
    ///
    /// # Errors
    /// When the file cannot be read, or is not a `<samples>` document.
    pub fn read_all(
        name: &Path,
        files: &dyn Files,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Result<Self>>> {
        let source = Source::read(files, name)?;
        if !source.text.trim_start().starts_with('<') {
            let cause = "this is not a samples.xml, which lists maps to make; for one map from rules, use generate";
            return Err(source.error(0, cause));
        }
        let document = xml::parse(&source)?;
        let root = Element::root(&document, &source, "samples")?;
        let digits = root.elements().count().to_string().len();
        let mut entries = Vec::new();
        for (element, number) in root.elements().zip(1..) {
            let own = if element.name() == "overlapping" { OVERLAPPING } else { TILED };
            let known = [SHARED, own].concat();
            warnings.extend(element.strange_attributes(&known).map(|odd| odd.to_string()));
            entries.push(entry(element, files, &format!("{number:0digits$}")));
        }
        Ok(entries)
    }
}

fn entry(element: Element, files: &dyn Files, number: &str) -> Result<SampleEntry> {
    let kind = choose("kind of entry", element.name(), ["overlapping", "simpletiled"], |kind| kind);
    let overlapping = kind.map_err(|error| element.error(error))? == "overlapping";
    let (name, mut options) = (element.required("name")?, ReadOptions::default());
    let places: &[String] = if overlapping {
        (options.pattern_size, options.symmetry) =
            (element.number("N")?, element.number("symmetry")?);
        options.ground = element.flag("ground")?.unwrap_or(false);
        options.wrap_sample = element.flag("periodicInput")?.unwrap_or(true);
        &[format!("samples/{name}.png"), format!("samples/{name}.bmp"), format!("{name}.png")]
    } else {
        options.subset = element.text("subset").map(str::to_owned);
        &[format!("tilesets/{name}.xml"), format!("samples/{name}/data.xml"), format!("{name}.xml")]
    };
    let mut paths = places.iter().map(|place| beside(&element.source.path, place));
    let missing = || element.error(format_args!("there is no {}", places.join(" or ")));
    let rules = paths.find(|path| files.exists(path)).ok_or_else(missing)?;

    let side = element.number("size")?.unwrap_or(if overlapping { 48 } else { 24 });
    let words = [number, name].into_iter().chain(options.subset.as_deref());
    let words = words.flat_map(|text| text.split(|letter: char| !letter.is_alphanumeric()));
    let screenshots = element.number("screenshots")?.unwrap_or(2);
    if screenshots > MOST_SCREENSHOTS {
        return Err(element.error(format_args!(
            "an entry makes at most {MOST_SCREENSHOTS} screenshots; repeat it for more"
        )));
    }
    let periodic = element.flag("periodic")?.unwrap_or(false);
    Ok(SampleEntry {
        stem: words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-"),
        line: element.line(),
        rules,
        size: [
            element.number("width")?.unwrap_or(side),
            element.number("height")?.unwrap_or(side),
            1,
        ],
        wrap: [periodic, periodic, false],
        screenshots,
        // The old dialect writes no limit as 0, and the new one as -1.
        limit: element.number::<i64>("limit")?.filter(|&limit| limit > 0).map(i64::unsigned_abs),
        order: element
            .text("heuristic")
            .map_or(Ok(Order::Auto), heuristic)
            .map_err(|error| element.error(error))?,
        text_output: element.flag("textOutput")?.unwrap_or(false),
        options,
    })
}

fn heuristic(name: &str) -> Result<Order> {
    let choices = [("Entropy", Order::Auto), ("MRV", Order::Fewest), ("Scanline", Order::Scanline)];
    choose("heuristic", name, choices, |(name, _)| name).map(|(_, order)| order)
}
