//! `--out`: the gradebook, and a folder for each student.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::pages::{self, GRADEBOOK_MARK, Row};
use super::report::{Report, VERSION};
use super::students::{GRADES, INDEX, Student};
use crate::server::as_text;
use crate::tools::check::Area;

const REPORT: &str = "report.json";
const FIRST_COLUMNS: [&str; 3] = ["name", "score", "max_score"];

#[derive(Clone)]
pub struct Out(pub PathBuf);

impl Out {
    /// Where it is or will be, with every link resolved.
    pub fn locate(path: &Path) -> io::Result<Out> {
        let path = std::path::absolute(path)?;
        let resolved = |there: &Path| Some(there.canonicalize().ok()?.join(path.strip_prefix(there).ok()?));
        Ok(Out(path.ancestors().find_map(resolved).ok_or(io::ErrorKind::NotFound)?.components().collect()))
    }

    /// Makes the folder, unless writing there would change one of `inputs` or a file that is not ours.
    pub fn prepare(&self, students: &[Student], inputs: &[PathBuf]) -> io::Result<()> {
        let folders: Vec<_> = students.iter().map(|student| self.0.join(&student.folder)).collect();
        let overlaps =
            |input: &PathBuf| self.0.starts_with(input) || folders.iter().any(|folder| input.starts_with(folder));
        let inputs = students.iter().map(|student| &student.source).chain(inputs);
        if let Some(input) = inputs.flat_map(|input| input.canonicalize()).find(overlaps) {
            return Err(io::Error::other(format!("that would change {input:?}; name a folder elsewhere")));
        }
        for (name, mark) in [(INDEX, GRADEBOOK_MARK.into()), (GRADES, FIRST_COLUMNS.join(","))] {
            if fs::read(self.0.join(name)).is_ok_and(|bytes| !String::from_utf8_lossy(&bytes).contains(&mark)) {
                return Err(io::Error::other(format!("its {name} is not one that `grade` wrote; move that away")));
            }
        }
        fs::create_dir_all(&self.0)?;
        fs::write(unfinished(&self.0), "").and_then(|()| fs::remove_file(unfinished(&self.0)))
    }

    /// The reports that are there from earlier runs.
    pub fn earlier(&self) -> Vec<Row> {
        let row = |entry: fs::DirEntry| {
            let report: Report = serde_json::from_slice(&fs::read(entry.path().join(REPORT)).ok()?).ok()?;
            (report.version == VERSION).then_some(Row { folder: entry.file_name().into_string().ok()?, report })
        };
        fs::read_dir(&self.0).into_iter().flatten().flatten().filter_map(row).collect()
    }

    /// The report goes first and comes back last, so a folder that has one is whole.
    pub fn save_student(&self, Row { folder, report }: &Row) -> io::Result<()> {
        let folder = self.0.join(folder);
        fs::create_dir_all(&folder)?;
        let _ = fs::remove_file(folder.join(REPORT));
        for entry in fs::read_dir(&folder)?.flatten() {
            let name = entry.file_name();
            let number = name.to_str().and_then(|name| name.strip_prefix("fault-")?.strip_suffix(".json"));
            if number.is_some_and(|number| number.parse::<u32>().is_ok()) {
                fs::remove_file(entry.path())?;
            }
        }
        for fault in &report.differences {
            fault.replay.iter().try_for_each(|name| fs::write(folder.join(name), &fault.recording))?;
        }
        replace(&folder, pages::FEEDBACK, pages::feedback(report).as_bytes())?;
        replace(&folder, REPORT, &serde_json::to_vec_pretty(report)?)
    }

    /// `missing` counts the students who have no row.
    pub fn save_class(&self, rows: &[Row], missing: usize) -> io::Result<()> {
        replace(&self.0, GRADES, &grades(rows)?)?;
        replace(&self.0, INDEX, pages::index(rows, missing).as_bytes())
    }
}

fn grades(rows: &[Row]) -> io::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    writer.write_record(FIRST_COLUMNS.into_iter().chain(Area::ALL.map(Area::name)).chain(["trouble"]))?;
    for Row { report, .. } in rows {
        let scores = [report.score, report.max_score].into_iter().chain(report.areas.iter().map(|area| area.score));
        let trouble = as_text(report.trouble.as_deref().unwrap_or_default());
        let scores = scores.map(|score| score.to_string());
        writer.write_record([as_text(&report.name)].into_iter().chain(scores).chain([trouble]))?;
    }
    let text = writer.into_inner().map_err(|cause| cause.into_error())?;
    // Excel takes a file for UTF-8 only with this mark, which a platform's import may read as part of the first column.
    Ok(if text.is_ascii() { text } else { ["\u{feff}".as_bytes(), &text].concat() })
}

/// The file is whole at every moment.
fn replace(folder: &Path, name: &str, content: &[u8]) -> io::Result<()> {
    let unfinished = unfinished(folder);
    let saved = fs::write(&unfinished, content).and_then(|()| fs::rename(&unfinished, folder.join(name)));
    if saved.is_err() {
        let _ = fs::remove_file(unfinished);
    }
    saved
}

fn unfinished(folder: &Path) -> PathBuf {
    folder.join(format!(".unfinished-{}", std::process::id()))
}
