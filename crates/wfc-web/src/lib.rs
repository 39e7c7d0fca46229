//! The WebAssembly binding: [`wfc_kit::api`], in the types that cross to JavaScript. Options,
//! descriptions and errors cross as JSON, and `package/` gives them their TypeScript types.
//!
//! `cargo xtask playground` builds it. On any other target this crate is empty.

#![allow(missing_docs, missing_debug_implementations, reason = "its one caller is `package/`")]

#[cfg(target_arch = "wasm32")]
pub mod data;
#[cfg(target_arch = "wasm32")]
pub mod maps;
#[cfg(target_arch = "wasm32")]
pub mod model;
