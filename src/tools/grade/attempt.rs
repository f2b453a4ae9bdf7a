//! One student, from the folder to the report.

use std::error::Error;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tokio_util::sync::CancellationToken;

use super::course::Course;
use super::listing::{self, Listing, MEGABYTE};
use super::port::Port;
use super::report::{Origin, Report};
use super::scratch::{self, Scratch};
use super::server::{self, Outcome};
use super::students::Student;
use crate::tools::program::{Output, Program};

const PORT_TRIES: usize = 5;
/// More than a server prints that shows its board after every key.
const FLOOD: u64 = 50 * MEGABYTE;
const LINES_KEPT: usize = 40;
const LINE_LENGTH: usize = 240;
const LEFT_OUT_SHOWN: usize = 5;

/// The machine's fault, and not the student's.
pub type Fault = Box<dyn Error + Send + Sync>;

pub struct Attempt {
    pub report: Report,
    /// It should be made again with less beside it.
    pub in_doubt: bool,
}

/// It blocks, and needs a thread of its own so that no other check delays its clock. `None` after `stop`.
pub fn grade(student: &Student, course: &Course, stop: &CancellationToken) -> Result<Option<Attempt>, Fault> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let listing = Listing::of_submission(&student.source);
    let origin = Origin {
        folder: student.source.to_string_lossy().into(),
        files: listing::fingerprint(&listing),
        settings: course.fingerprint.clone(),
    };
    let mut tries = 0;
    let (mut outcome, output) = loop {
        let ran = match &listing {
            Ok(files) => runtime.block_on(run(files, course, stop))?,
            Err(trouble) => Some(not_run(trouble.clone())),
        };
        let Some((outcome, output)) = ran else { return Ok(None) };
        tries += 1;
        if !outcome.port_was_taken || tries == PORT_TRIES {
            break (outcome, output);
        }
    };
    if outcome.port_was_taken {
        outcome.troubles.push(format!("another program took its port {PORT_TRIES} times"));
    }
    let mut left_out = listing.map(|files| files.left_out).unwrap_or_default();
    // The likeliest to be missed are nearest to the top.
    left_out.sort_by_key(|note| note.matches('/').count());
    if outcome.marks.is_none() {
        outcome.troubles.extend(left_out.first().cloned());
    }
    let mut report = Report::new(&student.name, origin, outcome.marks.as_ref(), &course.settings.points)?;
    report.trouble = Some(outcome.troubles.join("; ")).filter(|trouble| !trouble.is_empty());
    report.output = output;
    report.notes.extend(left_out.into_iter().take(LEFT_OUT_SHOWN).map(|note| note + "."));
    Ok(Some(Attempt { report, in_doubt: outcome.in_doubt || outcome.port_was_taken }))
}

/// Also gives the last lines printed.
async fn run(
    files: &Listing,
    course: &Course,
    stop: &CancellationToken,
) -> Result<Option<(Outcome, Vec<String>)>, Fault> {
    let Course { settings, environment, .. } = course;
    let inner = match settings.entry.as_deref().map(|entry| files.folder_of(entry)).transpose() {
        Ok(inner) => inner.unwrap_or(Path::new("")),
        Err(trouble) => return Ok(Some(not_run(trouble))),
    };
    let scratch = Scratch::new()?;
    let folder = match fill(&scratch, files, inner, course) {
        Err(cause) if cause.kind() == ErrorKind::InvalidFilename => {
            return Ok(Some(not_run(format!("the folder cannot be copied: {cause}"))));
        }
        filled => filled?,
    };
    let (port, output) = (Port::find()?, Output::default());
    let (number, dir) = (port.0.to_string(), folder.to_string_lossy());
    let words = settings.command.fill("{port}", &number).fill("{dir}", &dir);
    let environment = environment.clone().with("PORT", &number).with("TMPDIR", &scratch.temporary().to_string_lossy());
    let mut program = Program::start_server(&words, &environment, &folder, &output)?;
    let judged = stop.run_until_cancelled(server::judge(&mut program, &port, scratch.path(), settings)).await;
    program.end().await;
    let Some(mut outcome) = judged else { return Ok(None) };

    let bytes = output.clone().finish().await;
    let text = String::from_utf8_lossy(&bytes).replace(&format!("{dir}{}", std::path::MAIN_SEPARATOR), "");
    let lines = last_lines(&text);
    if let (true, Some(trouble), Some(last)) = (outcome.exited, outcome.troubles.first_mut(), lines.last()) {
        *trouble += &format!(": {}", last.trim());
    }
    if output.printed() > FLOOD {
        outcome.troubles.push(format!("it printed more than {} MB", FLOOD / MEGABYTE));
    }
    Ok(Some((outcome, lines)))
}

/// Gives the folder in which the command starts.
fn fill(scratch: &Scratch, files: &Listing, inner: &Path, course: &Course) -> io::Result<PathBuf> {
    let folder: PathBuf = scratch.copy().join(inner).components().collect();
    scratch::lay(files, &scratch.copy())?;
    course.overlays.iter().try_for_each(|overlay| scratch::lay(overlay, &folder))?;
    Ok(folder)
}

fn not_run(trouble: String) -> (Outcome, Vec<String>) {
    (Outcome { troubles: vec![trouble], ..Outcome::default() }, Vec::new())
}

/// Without the characters that a terminal would obey.
fn last_lines(text: &str) -> Vec<String> {
    let printable = |line: &str| {
        line.replace('\t', "    ").chars().filter(|character| !character.is_control()).take(LINE_LENGTH).collect()
    };
    let mut lines: Vec<String> = text.trim_end().lines().rev().take(LINES_KEPT).map(printable).collect();
    lines.reverse();
    lines
}
