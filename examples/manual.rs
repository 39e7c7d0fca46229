//! Has `cargo test` run the Rust samples of the manual, from the folder of the gallery's rules.
#![cfg(doctest)]

#[doc = include_str!("../README.md")]
struct Readme;

#[doc = include_str!("../docs/library.md")]
struct Library;

#[doc = include_str!("../docs/constraints.md")]
struct Constraints;

#[doc = include_str!("../docs/shaping.md")]
struct Shaping;

#[doc = include_str!("../docs/worlds.md")]
struct Worlds;
