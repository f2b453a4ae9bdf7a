//! What is the same for every student.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::listing::{Listing, hex};
use super::scratch::Scratch;
use crate::tools::check::Points;
use crate::tools::program::{Environment, Words};

/// All that a grade depends on, besides the files.
#[derive(Debug)]
pub struct Settings {
    pub command: Words,
    pub variables: Vec<String>,
    pub with: Vec<PathBuf>,
    pub entry: Option<PathBuf>,
    pub points: Points,
    pub start_limit: Duration,
    pub megabytes: u64,
}

pub struct Course {
    pub settings: Settings,
    pub environment: Environment,
    /// The files of `--with`.
    pub overlays: Vec<Listing>,
    /// Grades that were made with another are out of date.
    pub fingerprint: String,
}

impl Course {
    /// Finds what would spoil every student's grade.
    pub fn new(mut settings: Settings) -> Result<Course, String> {
        // Python would keep back the last lines that it prints to a pipe.
        let environment = Environment::new(&settings.variables).with("PYTHONUNBUFFERED", "1");
        let Words { program, arguments } = &settings.command;
        let is_in_copy = program.contains("{dir}") || program.contains('/') && Path::new(program).is_relative();
        if !is_in_copy && !environment.finds(program) {
            return Err(format!("{program:?} of --run was not found; a program in the submission needs ./ in front"));
        }
        Scratch::new().map_err(|cause| format!("cannot make a folder in {:?}: {cause}", std::env::temp_dir()))?;
        settings.entry = settings.entry.map(|entry| entry.strip_prefix(".").unwrap_or(&entry).into());
        if settings.entry.as_ref().is_some_and(|entry| entry.is_absolute() || entry.file_name().is_none()) {
            return Err("--entry takes the name of a file in each submission, such as tetris.py".into());
        }

        let mut overlays = Vec::new();
        // Their content counts, and not where they are.
        for path in std::mem::take(&mut settings.with) {
            let files = Listing::of_course(&path).map_err(|cause| format!("cannot use --with {path:?}: {cause}"))?;
            let named = arguments.iter().map(Path::new).filter(|word| *word == "tetris.py");
            if let Some(file) = named.chain(settings.entry.as_deref()).find(|file| files.has(file)) {
                let _ = writeln!(io::stderr(), "tetris: note that {file:?} of --with replaces each student's own");
            }
            overlays.push(files);
        }
        let files: Vec<_> = overlays.iter().map(Listing::fingerprint).collect();
        let values: Vec<_> = settings.variables.iter().map(std::env::var_os).collect();
        let all = format!("{} {settings:?} {values:?} {files:?}", env!("CARGO_PKG_VERSION"));
        Ok(Course { settings, environment, overlays, fingerprint: hex(&Sha256::digest(all)) })
    }
}
