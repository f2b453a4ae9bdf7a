//! A command's progress, drawn on stderr if that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// For work of unknown length.
pub fn counter(unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{pos} {prefix}").unwrap_or_else(|_| ProgressStyle::default_spinner());
    ProgressBar::no_length().with_style(style).with_prefix(unit).with_finish(ProgressFinish::AndClear)
}

/// `unit` names what is counted, in the plural. The bar goes when it is dropped.
pub fn bar(length: u64, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {prefix} {wide_msg}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_prefix(unit).with_finish(ProgressFinish::AndClear)
}
