/// Why a wish makes no sense.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant and fields")]
pub enum ShapeError {
    #[error("the share of {tiles} is {percent}%; a share is from 0 to 100%")]
    ShareOutOfRange { tiles: String, percent: f64 },
    #[error("the shares of {tiles} add up to {percent}%; they can be 100% at most")]
    SharesAboveWhole { tiles: String, percent: f64 },
    #[error("{tile} is in the shares of both {first} and {second}; a tile can be in only one")]
    SharesOverlap { tile: String, first: String, second: String },
    #[error("the clump of {tiles} is {size}; it is a number of cells, from 1 to 1,000,000")]
    ClumpOutOfRange { tiles: String, size: f64 },
    #[error("there are {count} shares, and at most {most} can be asked for")]
    TooManyShares { count: usize, most: usize },
    #[error("a sketch of {size:?} cells needs as many marks, and has {marks}")]
    SketchSize { size: [u32; 3], marks: usize },
}
