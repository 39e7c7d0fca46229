use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use wfc_grid::GridError;
use wfc_tiles::TileError;

pub(crate) type Result<T, E = FormatError> = std::result::Result<T, E>;

/// Why a file could not be read or written, or a request does not fit the model. It displays as
/// `file:line: cause`, and is safe to print on a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormatError {
    path: Option<PathBuf>,
    line: Option<usize>,
    cause: String,
}

impl FormatError {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self { path: None, line: None, cause: printable(cause) }
    }

    /// Blames `path`, unless a file is blamed already.
    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.path.get_or_insert_with(|| path.to_owned());
        self
    }

    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.line.get_or_insert(line);
        self
    }

    /// The file at fault, if a file is.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The line at fault, counted from 1, if the file is text.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong, and what to try.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
            write!(f, "{}{line}: ", printable(path.display()))?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for FormatError {}

macro_rules! from_causes {
    ($($type:ty),*) => {$(
        impl From<$type> for FormatError {
            fn from(cause: $type) -> Self {
                Self::new(cause)
            }
        }
    )*};
}
from_causes!(GridError, TileError, std::io::Error);

/// Returns a [`FormatError`] with a formatted cause.
macro_rules! bail {
    ($($cause:tt)*) => { return Err($crate::FormatError::new(format_args!($($cause)*))) };
}
pub(crate) use bail;

/// Text with its control characters spelt out.
pub(crate) fn printable(text: impl Display) -> String {
    let mut shown = String::new();
    for character in text.to_string().chars() {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Says that there is no `kind` called `name`, and which of the `known` ones is nearest.
pub(crate) fn unknown(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = impl AsRef<str>>,
) -> FormatError {
    // Edit distance is quadratic, and a broken file can make a name of any length.
    let clip = |text: &str| text.chars().take(64).collect::<String>();
    let (name, known) = (clip(name), known.into_iter().map(|known| clip(known.as_ref())));
    let known: Vec<String> = known.collect();
    let wanted = name.to_lowercase();
    let distance = |known: &String| strsim::osa_distance(&wanted, &known.to_lowercase());
    let near = known.iter().min_by_key(|known| distance(known));
    let near = near.filter(|near| 2 * distance(near) <= wanted.chars().count());
    let has_word = |known: &&String| known.to_lowercase().split(' ').any(|word| word == wanted);
    let hint = match (near.or_else(|| known.iter().find(has_word)), known.len()) {
        (Some(near), _) => format!("; did you mean \"{near}\"?"),
        (None, 0) => String::new(),
        (None, ..=16) => format!("; choose from \"{}\"", known.join("\", \"")),
        (None, all) => {
            format!("; choose from \"{}\" and {} more", known[..8].join("\", \""), all - 8)
        }
    };
    FormatError::new(format_args!("there is no {kind} \"{name}\"{hint}"))
}
