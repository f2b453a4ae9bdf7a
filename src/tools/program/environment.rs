//! The variables that a program gets. Ours may hold passwords, so it gets only those that programs need.

use std::env;
use std::ffi::{OsStr, OsString};

use tokio::process::Command;

/// Besides those that start with `LC_`.
const NEEDED: &[&str] = &["PATH", "HOME", "LANG", "LANGUAGE", "TMPDIR", "TEMP", "TMP", "VIRTUAL_ENV"];
const NEEDED_ON_WINDOWS: &[&str] = &[
    "APPDATA",
    "COMSPEC",
    "HOMEDRIVE",
    "HOMEPATH",
    "LOCALAPPDATA",
    "PATHEXT",
    "SYSTEMDRIVE",
    "SYSTEMROOT",
    "USERPROFILE",
    "WINDIR",
];

#[derive(Clone)]
pub struct Environment(Vec<(OsString, OsString)>);

impl Environment {
    /// Each of `more` is `NAME`, for the value that we have, or `NAME=VALUE`.
    pub fn new(more: &[String]) -> Environment {
        let needed = env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_needed));
        let more = more.iter().filter_map(|text| match text.split_once('=') {
            Some((name, value)) => Some((name.into(), value.into())),
            None => Some((text.into(), env::var_os(text)?)),
        });
        Environment(needed.chain(more).collect())
    }

    pub fn with(mut self, name: &str, value: &str) -> Environment {
        self.0.push((name.into(), value.into()));
        self
    }

    /// Whether a program of this name or absolute path exists. Windows has more ways to find one, so there it may.
    pub fn finds(&self, program: &str) -> bool {
        let Some((_, path)) = self.0.iter().rfind(|(name, _)| name == "PATH") else { return true };
        cfg!(windows) || env::split_paths(path).any(|folder| folder.join(program).is_file())
    }

    pub(super) fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(self.0.iter().cloned());
        command
    }
}

fn is_needed(name: &str) -> bool {
    let on_windows = || NEEDED.iter().chain(NEEDED_ON_WINDOWS).any(|needed| needed.eq_ignore_ascii_case(name));
    name.starts_with("LC_") || NEEDED.contains(&name) || cfg!(windows) && on_windows()
}
