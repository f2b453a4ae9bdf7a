//! Who the folders belong to, and where each one's feedback goes.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

pub const GRADES: &str = "grades.csv";
pub const INDEX: &str = "index.html";
/// In bytes. File systems allow 255.
const MAX_NAME: usize = 240;

#[derive(Clone)]
pub struct Student {
    pub name: String,
    /// The submission, as an absolute path.
    pub source: PathBuf,
    /// The name of the student's folder in `--out`.
    pub folder: String,
}

/// Resolves all but the last part, which is the student's name even if it is a link.
pub fn locate(argument: &Path) -> Result<PathBuf, String> {
    let located = std::path::absolute(argument).and_then(|path| match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => Ok(parent.canonicalize()?.join(name)),
        _ => path.canonicalize(),
    });
    let existing = located.and_then(|path| path.symlink_metadata().map(|_| path));
    existing.map_err(|cause| format!("cannot read {argument:?}: {cause}"))
}

/// No two get the same name or the same folder.
pub fn name_all(mut sources: Vec<PathBuf>) -> Vec<Student> {
    sources.sort();
    sources.dedup();
    let mut alike: HashMap<String, Vec<&Path>> = HashMap::new();
    for source in &sources {
        alike.entry(folded(&tail(source, 1))).or_default().push(source);
    }
    let mut named: Vec<_> =
        sources.iter().map(|source| (name(source, &alike[&folded(&tail(source, 1))]), source)).collect();
    // Those who can have a folder of their own name get it first.
    named.sort_by_key(|(name, _)| folder_for(name) != *name);
    let (mut names, mut folders) = (HashSet::new(), HashSet::new());
    let student = |(name, source): (String, &PathBuf)| Student {
        folder: unused(folder_for(&name), &mut folders),
        name: unused(name, &mut names),
        source: source.clone(),
    };
    named.into_iter().map(student).collect()
}

/// Folders of one name in different places are told apart by those places, as `monday/ada` and `friday/ada`.
fn name(source: &Path, alike: &[&Path]) -> String {
    let others = || alike.iter().filter(|other| other.parent() != source.parent());
    let is_clear = |&parts: &usize| others().all(|other| folded(&tail(other, parts)) != folded(&tail(source, parts)));
    tail(source, (1..source.iter().count()).find(is_clear).unwrap_or(1))
}

fn tail(path: &Path, parts: usize) -> String {
    let skipped = path.iter().count().saturating_sub(parts);
    path.iter().skip(skipped).map(printable).collect::<Vec<_>>().join("/")
}

fn printable(name: &OsStr) -> String {
    name.to_string_lossy().replace(char::is_control, "\u{fffd}")
}

/// As the file systems of macOS and Windows compare names.
fn folded(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

fn folder_for(name: &str) -> String {
    let folder = name[..name.floor_char_boundary(MAX_NAME)].replace('/', "_");
    if [GRADES, INDEX].contains(&folded(&folder).as_str()) { folder + "_" } else { folder }
}

fn unused(wanted: String, used: &mut HashSet<String>) -> String {
    let mut name = wanted.clone();
    for number in 2.. {
        if used.insert(name.clone()) {
            break;
        }
        name = format!("{wanted} ({number})");
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_students_share_a_name_or_a_folder() {
        let expected = [
            ("/a/Ada", "Ada", "Ada"),
            ("/a/Index.html", "Index.html", "Index.html_ (2)"),
            ("/a/Index.html_", "Index.html_", "Index.html_"),
            ("/a/ada", "ada", "ada"),
            ("/a/bo", "a/bo", "a_bo"),
            ("/a/x\n", "x\u{fffd}", "x\u{fffd}"),
            ("/a/x\r", "x\u{fffd} (2)", "x\u{fffd} (2)"),
            ("/b/Bo", "b/Bo", "b_Bo"),
            ("/c/di/mp10/src", "di/mp10/src", "di_mp10_src"),
            ("/c/ed/mp10/src", "ed/mp10/src", "ed_mp10_src"),
        ];
        let twice = expected.iter().chain(&expected).map(|(source, ..)| source.into());
        let mut students = name_all(twice.collect());
        students.sort_by_key(|student| student.source.clone());
        let got: Vec<_> = students.iter().map(|it| (it.source.to_str().unwrap(), &*it.name, &*it.folder)).collect();
        assert_eq!(got, expected);
    }
}
