//! A whole run: who needs grading, and the gradebook at the end.

use std::path::{Path, PathBuf};
use std::pin::pin;
use std::sync::Arc;

use tokio::task::spawn_blocking;

use super::course::{Course, Settings};
use super::listing::{Listing, fingerprint};
use super::out::Out;
use super::pages::{FEEDBACK, Row};
use super::queue;
use super::report::Report;
use super::students::{self, GRADES, INDEX, Student};
use crate::tools::failure::{Failure, INTERRUPTED};

struct Plan {
    course: Course,
    out: Option<Out>,
    /// Those that an earlier run made, and that still hold.
    kept: Vec<Row>,
    waiting: Vec<Student>,
}

pub struct Graded {
    /// Those of the folders that were given come first.
    pub reports: Vec<Report>,
    pub failure: Option<Failure>,
    newly_graded: usize,
    out: PathBuf,
}

pub async fn run(
    folders: Vec<PathBuf>,
    settings: Settings,
    out_path: Option<PathBuf>,
    jobs: usize,
    interrupt: impl Future,
) -> Result<Graded, Failure> {
    let (mut interrupt, path) = (pin!(interrupt), out_path.clone());
    let (Plan { course, out, kept, waiting }, given) = tokio::select! {
        plan = spawn_blocking(move || plan(&folders, settings, path.as_deref())) => plan??,
        _ = &mut interrupt => return Err(Failure::new(INTERRUPTED, "interrupted before any folder was graded")),
    };
    let wanted = waiting.len();
    let mut done = queue::grade_all(waiting, Arc::new(course), out.as_ref(), jobs, interrupt).await;
    let (newly_graded, mut rows) = (done.rows.len(), done.rows);
    let missing = wanted - newly_graded;
    rows.extend(kept);
    rows.sort_by_cached_key(|row| (row.report.name.to_lowercase(), row.report.name.clone()));
    if let Some(Err(cause)) = out.map(|out| out.save_class(&rows, missing)) {
        done.errors.push(format!("cannot save the gradebook: {cause}"));
    }
    let failure = if done.was_interrupted {
        done.errors.push(format!("interrupted with {missing} to go; the same command goes on from here"));
        Some(Failure::new(INTERRUPTED, done.errors.join("\n")))
    } else {
        (!done.errors.is_empty()).then(|| Failure::new(1, done.errors.join("\n")))
    };
    // `--format` must never print an earlier student's report in place of a missing one.
    if missing > 0 {
        rows.retain(|row| given.contains(&row.folder));
    }
    rows.sort_by_key(|row| !given.contains(&row.folder));
    let reports = rows.into_iter().map(|row| row.report).collect();
    Ok(Graded { reports, failure, newly_graded, out: out_path.unwrap_or_default() })
}

/// Also gives the folders in `--out` of the students that were given.
fn plan(folders: &[PathBuf], settings: Settings, path: Option<&Path>) -> Result<(Plan, Vec<String>), String> {
    let unwritable = |cause| format!("cannot write to {:?}: {cause}", path.unwrap_or(Path::new("")));
    let out = path.map(Out::locate).transpose().map_err(unwritable)?;
    let mut sources = folders.iter().map(|folder| students::locate(folder)).collect::<Result<Vec<_>, _>>()?;
    // In a second run, `*` finds the gradebook too.
    sources.retain(|source| out.as_ref().is_none_or(|out| out.0 != *source) || folders.len() == 1);
    let students = students::name_all(sources);
    let inputs = settings.with.clone();
    let course = Course::new(settings)?;
    out.iter().try_for_each(|out| out.prepare(&students, &inputs)).map_err(unwritable)?;

    let mut kept = out.as_ref().map(Out::earlier).unwrap_or_default();
    let is_current = |Row { folder, report }: &Row| {
        let earlier = Path::new(&report.origin.folder);
        let source = match students.iter().find(|student| student.folder == *folder) {
            Some(student) => Some(student.source.as_path()).filter(|_| student.name == report.name),
            // One late submission can be graded alone, and the rest of the class keeps its rows.
            None => Some(earlier).filter(|_| earlier.exists() && students.iter().all(|other| other.source != earlier)),
        };
        report.origin.settings == course.fingerprint
            && out.iter().all(|out| out.0.join(folder).join(FEEDBACK).exists())
            && source.is_some_and(|source| fingerprint(&Listing::of_submission(source)) == report.origin.files)
    };
    kept.retain(is_current);
    let given = students.iter().map(|student| student.folder.clone()).collect();
    let waiting = students.into_iter().filter(|student| kept.iter().all(|row| row.folder != student.folder)).collect();
    Ok((Plan { course, out, kept, waiting }, given))
}

impl Graded {
    /// For the teacher's terminal.
    pub fn summary(&self) -> String {
        let troubled = |report: &Report| Some(format!("{}: {}\n", report.name, report.trouble.as_ref()?));
        let mut text: String = self.reports.iter().filter_map(troubled).collect();
        if !text.is_empty() {
            text.push('\n');
        }
        if !self.reports.is_empty() && self.reports.iter().all(|report| !report.started) {
            text += "No server started. If this machine is the cause, mend that and remove the folder of --out.\n";
        }
        let (count, new) = (self.reports.len(), self.newly_graded);
        let full = self.reports.iter().filter(|report| report.started && report.score == report.max_score).count();
        text += &format!("Graded: {new}. Unchanged: {}. With full marks: {full} of {count}.\n", count - new);
        text + &format!("See {} and {}\n", self.out.join(INDEX).display(), self.out.join(GRADES).display())
    }
}
