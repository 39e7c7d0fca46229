use std::error::Error;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use wfc_grid::GridError;
use wfc_tiles::TileError;

/// A value, or a [`FormatError`].
pub type Result<T, E = FormatError> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file is missing, or could not be read or written.
    Io,
    /// A file is not well-formed text, TOML, XML, JSON, picture or voxel data.
    Syntax,
    /// Nothing has this name.
    UnknownName,
    /// The input is well formed, but makes no sense or does not fit the rules.
    Invalid,
    /// The input makes sense, but this release cannot do it.
    Unsupported,
    /// The input or the output would pass a limit.
    TooLarge,
    /// Writing would destroy something.
    WouldLoseData,
}

/// The line of a file on which something is said.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The file's name.
    pub file: PathBuf,
    /// The line, counted from 1.
    pub line: usize,
}

/// Why a file could not be read or written, or a request does not fit the model. It displays as
/// `file:line: cause`, and is safe to print on a terminal.
#[derive(Clone, Debug)]
pub struct FormatError {
    kind: ErrorKind,
    path: Option<PathBuf>,
    line: Option<usize>,
    cause: String,
    source: Option<Arc<dyn Error + Send + Sync>>,
}

impl FormatError {
    /// An error that blames no file yet.
    pub fn new(kind: ErrorKind, cause: impl Display) -> Self {
        Self { kind, path: None, line: None, cause: printable(cause), source: None }
    }

    /// An error in the words of another, which is its [`source`](Error::source).
    pub fn caused_by(kind: ErrorKind, source: impl Error + Send + Sync + 'static) -> Self {
        Self::new(kind, &source).with_source(source)
    }

    /// Sets the error's [`source`](Error::source).
    #[must_use]
    pub fn with_source(self, source: impl Error + Send + Sync + 'static) -> Self {
        Self { source: Some(Arc::new(source)), ..self }
    }

    /// Blames `path`, unless a file is blamed already.
    #[must_use]
    pub fn in_file(mut self, path: &Path) -> Self {
        self.path.get_or_insert_with(|| path.to_owned());
        self
    }

    /// Blames `line`, unless a line is blamed already.
    #[must_use]
    pub fn on_line(mut self, line: usize) -> Self {
        self.line.get_or_insert(line);
        self
    }

    /// Blames a line of a file. If another file is blamed already, the message names both.
    #[must_use]
    pub fn at(self, origin: &Origin) -> Self {
        let error = if self.path.is_some() { Self::caused_by(self.kind, self) } else { self };
        error.in_file(&origin.file).on_line(origin.line)
    }

    /// What sort of error it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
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

    /// Says that there is no `noun` called `name`, and which of the `known` ones is nearest.
    pub fn unknown(
        noun: &str,
        name: &str,
        known: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        // Edit distance is quadratic, and a broken file can make a name of any length.
        let clip = |text: &str| text.chars().take(64).collect::<String>();
        let name = clip(name);
        let known: Vec<String> = known.into_iter().map(|known| clip(known.as_ref())).collect();
        let hint = match (nearest(&name, &known), known.len()) {
            (Some(near), _) => format!("; did you mean \"{near}\"?"),
            (None, 0) => String::new(),
            (None, ..=16) => format!("; choose from \"{}\"", known.join("\", \"")),
            (None, all) => {
                format!("; choose from \"{}\" and {} more", known[..8].join("\", \""), all - 8)
            }
        };
        Self::new(ErrorKind::UnknownName, format_args!("there is no {noun} \"{name}\"{hint}"))
    }
}

/// The known name that `name` may be a slip for, or else one that has it as a word.
fn nearest<'a>(name: &str, known: &'a [String]) -> Option<&'a String> {
    let wanted = name.to_lowercase();
    let distance = |known: &String| strsim::osa_distance(&wanted, &known.to_lowercase());
    let near = known.iter().min_by_key(|known| distance(known));
    let near = near.filter(|near| 2 * distance(near) <= wanted.chars().count());
    let has_word = |known: &&String| known.to_lowercase().split(' ').any(|word| word == wanted);
    near.or_else(|| known.iter().find(has_word))
}

/// Errors are equal when they are of one kind and read the same.
impl PartialEq for FormatError {
    fn eq(&self, other: &Self) -> bool {
        let same_place = self.path == other.path && self.line == other.line;
        self.kind == other.kind && same_place && self.cause == other.cause
    }
}

impl Eq for FormatError {}

impl Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
            write!(f, "{}{line}: ", printable(path.display()))?;
        }
        f.write_str(&self.cause)
    }
}

impl Error for FormatError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.source.as_deref().map(|source| source as _)
    }
}

impl From<std::io::Error> for FormatError {
    fn from(error: std::io::Error) -> Self {
        Self::caused_by(ErrorKind::Io, error)
    }
}

impl From<GridError> for FormatError {
    fn from(error: GridError) -> Self {
        let is_large = matches!(error, GridError::TooManyCells { .. });
        Self::caused_by(if is_large { ErrorKind::TooLarge } else { ErrorKind::Invalid }, error)
    }
}

impl From<wfc_shape::ShapeError> for FormatError {
    fn from(error: wfc_shape::ShapeError) -> Self {
        Self::caused_by(ErrorKind::Invalid, error)
    }
}

impl From<TileError> for FormatError {
    fn from(error: TileError) -> Self {
        let is_large = matches!(error, TileError::TooManyTiles | TileError::TooManyPatterns);
        Self::caused_by(if is_large { ErrorKind::TooLarge } else { ErrorKind::Invalid }, error)
    }
}

macro_rules! text_is_invalid_input {
    ($($text:ty),*) => {$(
        /// An error of the kind [`ErrorKind::Invalid`].
        impl From<$text> for FormatError {
            fn from(cause: $text) -> Self {
                Self::new(ErrorKind::Invalid, cause)
            }
        }
    )*};
}
text_is_invalid_input!(&str, String, fmt::Arguments<'_>);

/// Returns a [`FormatError`] with a formatted cause. Its kind comes first, unless it is `Invalid`.
#[macro_export]
macro_rules! bail {
    ($kind:ident, $($cause:tt)*) => {
        return Err($crate::FormatError::new($crate::ErrorKind::$kind, format_args!($($cause)*)))
    };
    ($($cause:tt)*) => { $crate::bail!(Invalid, $($cause)*) };
}

/// Text with its control characters as escapes, so that it is safe in a terminal.
pub fn printable(text: impl Display) -> String {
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

/// The choice whose `name_of` is `name`, in any letter case. `noun` is what an error calls it.
pub fn choose<T: Copy, const N: usize>(
    noun: &str,
    name: &str,
    choices: [T; N],
    name_of: impl Fn(T) -> &'static str,
) -> Result<T> {
    let is_named = |choice: &T| name_of(*choice).eq_ignore_ascii_case(name.trim());
    let found = choices.into_iter().find(is_named);
    found.ok_or_else(|| FormatError::unknown(noun, name, choices.map(name_of)))
}
