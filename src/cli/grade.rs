//! The flags of `tetris grade`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::signals::Signals;
use super::{flags, process};
use crate::tools::check::Points;
use crate::tools::failure::Failure;
use crate::tools::grade::{self, Format, Settings};
use crate::tools::program::Words;

/// A server under check mostly waits for its clock.
const JOBS_FOR_EACH_CORE: usize = 6;

#[derive(Args)]
#[command(after_help = "A submission runs with your rights. docs/grading.md shows how to isolate it.\n\n\
                        Examples:\n  \
                        tetris grade submissions/* --entry tetris.py --with starter/ --out grades\n  \
                        tetris grade /autograder/submission --format gradescope\n\n\
                        Exit status: 0 if everyone has a row, 1 if a fault of this machine kept someone out, 2 if it \
                        cannot start, or 130 after Ctrl+C, which keeps what is done.")]
pub struct Grade {
    /// One student's folder, whose name is the student's
    #[arg(value_name = "FOLDER", required = true)]
    folders: Vec<PathBuf>,
    /// Starts a server in a copy of the folder. {port} and $PORT are its port, and {dir} is where it starts
    #[arg(long, value_name = "COMMAND", default_value = "python3 tetris.py --host 127.0.0.1 --port {port}")]
    run: Words,
    /// Lay this folder's files, or this file, over each copy; may be repeated
    #[arg(long, value_name = "DIR")]
    with: Vec<PathBuf>,
    /// Start in the folder that holds this file, however deep it lies
    #[arg(long, value_name = "FILE")]
    entry: Option<PathBuf>,
    /// Write grades.csv, index.html and each student's feedback here. A second run grades only what has changed
    #[arg(long, value_name = "DIR", required_unless_present = "format")]
    out: Option<PathBuf>,
    /// Print one folder's result as this platform reads it
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Change the points of areas, as in turns=30,clock=0
    #[arg(long, value_name = "AREA=N,...")]
    points: Option<Points>,
    /// Submissions at a time [default: 6 for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=500))]
    jobs: Option<u16>,
    /// How long a server may take to start, not counting time that it waits for a core
    #[arg(long, value_name = "N", default_value = "10", value_parser = flags::length)]
    start_seconds: Duration,
    /// Stop a submission that uses more memory than this
    #[arg(long, value_name = "MB", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
    /// Give the submissions this variable too, as NAME or NAME=VALUE; they get only PATH, HOME and a few more
    #[arg(long, value_name = "NAME")]
    env: Vec<String>,
}

pub fn run(flags: Grade) -> Result<(), Failure> {
    if flags.format.is_some() && flags.folders.len() > 1 {
        return Err(format!("--format is for one folder, and {} were given", flags.folders.len()).into());
    }
    let _ = process::raise_file_limit();
    let runtime = process::runtime()?;
    let mut signals = runtime.block_on(async { Signals::catch() })?;
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let settings = Settings {
        command: flags.run,
        variables: flags.env,
        with: flags.with,
        entry: flags.entry,
        points: flags.points.unwrap_or_default(),
        start_limit: flags.start_seconds,
        megabytes: flags.memory.into(),
    };
    let jobs = flags.jobs.map_or(JOBS_FOR_EACH_CORE * cores, usize::from);
    let graded = runtime.block_on(grade::run(flags.folders, settings, flags.out, jobs, signals.next()));
    // After Ctrl+C, folders may still be being read.
    runtime.shutdown_background();
    let graded = graded?;
    let text = match flags.format {
        Some(format) => graded.reports.first().map(|report| format.write(report)).unwrap_or_default(),
        None => graded.summary(),
    };
    io::stdout().write_all(text.as_bytes()).or_else(|cause| flags.format.map_or(Ok(()), |_| Err(cause)))?;
    graded.failure.map_or(Ok(()), Err)
}
