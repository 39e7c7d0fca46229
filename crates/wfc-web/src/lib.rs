//! The WebAssembly binding: [`wfc_kit::api`], with JavaScript's types.
