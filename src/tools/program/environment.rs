//! The variables that a program gets. Ours may hold passwords, so it gets only those that programs need.

use std::convert::Infallible;
use std::env;
use std::ffi::{OsStr, OsString};
use std::str::FromStr;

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

/// `NAME`, for the value that we have, or `NAME=VALUE`.
#[derive(Clone)]
pub struct Variable {
    name: String,
    value: Option<OsString>,
}

impl FromStr for Variable {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Variable, Infallible> {
        Ok(match text.split_once('=') {
            Some((name, value)) => Variable { name: name.into(), value: Some(value.into()) },
            None => Variable { name: text.into(), value: env::var_os(text) },
        })
    }
}

#[derive(Clone)]
pub struct Environment(Vec<(OsString, OsString)>);

impl Environment {
    pub fn new(more: &[Variable]) -> Environment {
        let needed = env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_needed));
        let more = more.iter().filter_map(|Variable { name, value }| Some((name.into(), value.clone()?)));
        Environment(needed.chain(more).collect())
    }

    pub fn with(mut self, name: &str, value: &str) -> Environment {
        self.0.push((name.into(), value.into()));
        self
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
