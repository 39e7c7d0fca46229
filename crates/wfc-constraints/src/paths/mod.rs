//! Connectivity.
//!
//! Both constraints watch the graph of links that are still *possible*. It only loses links as
//! cells narrow, and is the real thing once all are decided, so it is enough to refuse each loss
//! that would split what must stay together.

mod connected;
mod joined;
mod links;
mod passage;
mod reachability;
mod route;
mod territory;
mod way;
mod window;

pub use connected::Connected;
pub use joined::Joined;
pub use passage::Passage;
