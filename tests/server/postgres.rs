//! A private PostgreSQL, which listens on a socket in its own folder.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use super::folder::Folder;

pub const PASSWORD: &str = "open-sesame";

pub struct Postgres {
    folder: Folder,
    programs: PathBuf,
    user: u32,
}

impl Postgres {
    /// `None` skips the test, which CI does not allow.
    pub fn start() -> Option<Postgres> {
        let debian = std::fs::read_dir("/usr/lib/postgresql")
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path().join("bin"));
        let path = std::env::var_os("PATH").unwrap_or_default();
        let Some(programs) = debian.chain(std::env::split_paths(&path)).find(|folder| folder.join("initdb").exists())
        else {
            assert_ne!(std::env::var("CI").as_deref(), Ok("true"), "PostgreSQL is missing");
            eprintln!("skipped: no initdb on PATH; on Debian, run `apt-get install postgresql`");
            return None;
        };
        let folder = Folder::create();
        // PostgreSQL refuses to run as root, so it then runs as `nobody`.
        let user = Some(folder.0.metadata().unwrap().uid()).filter(|&user| user != 0).unwrap_or(65534);
        let password = folder.write("password", PASSWORD);
        [&folder.0, &PathBuf::from(&password)].into_iter().for_each(|path| chown(path, Some(user), None).unwrap());
        let postgres = Postgres { folder, programs, user };
        assert!(
            postgres.run(
                "initdb",
                &["-U", "ada", "-A", "password", "--pwfile", &password, "-E", "UTF8", "--no-locale", "-N"]
            )
        );
        postgres.resume();
        Some(postgres)
    }

    pub fn url(&self) -> String {
        format!("postgres://ada:{PASSWORD}@localhost/postgres?host={}", self.folder.0.display())
    }

    pub fn socket(&self) -> String {
        self.folder.path(".s.PGSQL.5432")
    }

    /// Restarts it with TLS, which PostgreSQL offers only over TCP.
    pub fn serve_tls(&self, port: u16, certificate: &str, key: &str) {
        for (from, name) in [(certificate, "data/server.crt"), (key, "data/server.key")] {
            std::fs::copy(from, self.folder.path(name)).unwrap();
            chown(self.folder.path(name), Some(self.user), None).unwrap();
        }
        assert!(self.stop());
        self.start_with(&format!("-h 127.0.0.1 -p {port} -l"));
    }

    pub fn stop(&self) -> bool {
        self.run("pg_ctl", &["stop", "-m", "immediate"])
    }

    pub fn resume(&self) {
        self.start_with("-h ''");
    }

    fn start_with(&self, options: &str) {
        let options = format!("{options} -k '{}' -F", self.folder.0.display());
        assert!(self.run("pg_ctl", &["start", "-o", &options, "-l", &self.folder.path("log")]));
    }

    fn run(&self, program: &str, arguments: &[&str]) -> bool {
        let mut command = Command::new(self.programs.join(program));
        command.args(arguments).env_clear().env("PGDATA", self.folder.path("data")).env("LC_ALL", "C");
        command.uid(self.user).current_dir(&self.folder.0).stdout(Stdio::null()).status().unwrap().success()
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.stop();
    }
}
