//! What a number of games proves. Nothing here knows of entrants or files.

pub mod elo;
pub mod sprt;
pub mod summary;
#[cfg(test)]
mod tests;
